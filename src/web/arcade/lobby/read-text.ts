function utf16Of(bytes: Uint8Array): string | null {
  const [first, second] = bytes;
  // Without a byte order mark, the position of the zero byte in the first character gives the byte order.
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return null;
}

/** Reads a file as editors save it: in UTF-8, UTF-16 or Windows-1252. */
export async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder(utf16Of(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
