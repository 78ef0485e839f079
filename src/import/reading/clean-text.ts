/** Windows-1252 shows the later bytes of a UTF-8 character as these. */
const TRAILING_BYTE = "[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]";

const PLAIN_ASCII = /^[ -~]*$/;
const GARBLED = new RegExp(
  [
    // The bytes meant nothing in the encoding.
    "\\ufffd",
    // UTF-8 was read as Windows-1252.
    `[ÂÃ]${TRAILING_BYTE}|[ÄÅÐÑ](?![™®’”])${TRAILING_BYTE}|[âã]${TRAILING_BYTE}{2}`,
    // Another alphabet was read as Windows-1252.
    "[À-ÿ]{5}",
  ].join("|"),
);

/** Drops control characters. Those that word processors write for a break become a space. */
export function withoutControls(text: string): string {
  return text.replace(/[^\P{Cc}\t\n\r]/gu, (control) => ("\v\f\x85".includes(control) ? " " : ""));
}

/** Drops colour codes, and the controls that JSON and XML forbid. The others may yet show that a cell is garbled. */
export function withoutForbiddenControls(text: string): string {
  return text.replace(/([^\P{Cc}\t\n\r\x7f-\x9f])(\[[\d;]+m)?/gu, (_code, control: string) => withoutControls(control));
}

export function cleanCell(cell: string): string {
  return (PLAIN_ASCII.test(cell) ? cell : withoutControls(cell)).trim();
}

export function isGarbled(cell: string): boolean {
  return GARBLED.test(cell);
}
