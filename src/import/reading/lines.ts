const [TAB, LINE_FEED, RETURN, SPACE, QUOTE] = Buffer.from('\t\n\r "');

function endsLine(text: Buffer, offset: number): boolean {
  return text[offset] === LINE_FEED || (text[offset] === RETURN && text[offset + 1] !== LINE_FEED);
}

/** Returns a function that finds an offset's line. Call it with offsets that never decrease. */
export function lineCounter(text: Buffer): (offset: number) => number {
  let counted = 0;
  let line = 1;
  return (offset) => {
    for (; counted < offset; counted++) if (endsLine(text, counted)) line++;
    return line;
  };
}

export function skipSpace(text: Buffer, offset: number): number {
  for (; ; offset++) {
    const byte = text[offset];
    if (byte !== SPACE && byte !== TAB && byte !== LINE_FEED && byte !== RETURN) return offset;
  }
}

export function startOfNextLine(text: Buffer, offset: number): number {
  while (offset < text.length && !endsLine(text, offset)) offset++;
  return offset + 1;
}

/** Counts the rows of a CSV file that hold anything, without parsing it. A stray quote can make the count too low. */
export function estimateRows(text: Buffer, delimiter: string): number {
  const separator = delimiter.charCodeAt(0);
  let [count, isInQuotes, isFilled] = [0, false, false];
  for (let offset = 0; offset < text.length; offset++) {
    const byte = text[offset];
    if (byte === QUOTE) isInQuotes = !isInQuotes;
    else if (byte === LINE_FEED || byte === RETURN) isFilled &&= isInQuotes;
    else if (!isFilled && byte !== separator && byte !== SPACE) [count, isFilled] = [count + 1, true];
  }
  return count;
}
