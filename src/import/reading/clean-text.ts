import { badInput } from "../../common/errors.ts";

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
    // UTF-8 was read as Windows-1250.
    "Ă[©¨¶¤§±]|Ĺ[^\\0-\\x7f]",
    // A letter of Central Europe, a Mac or DOS was read as Windows-1252, which has a sign or a rare capital there.
    "\\p{Ll}[¹³¿±‚„†‡ˆ‰ŽŸŠ]\\p{Ll}|[A-Z]Ÿ\\p{Ll}",
  ].join("|"),
  "u",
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

export const GARBLED_AT_SOURCE = "A text is garbled, probably by a wrong encoding before the file was saved";

export function isGarbled(text: string): boolean {
  return !PLAIN_ASCII.test(text) && GARBLED.test(text);
}

/** A garbled cell spoils its row while naming another encoding could mend it. This returns whether it is garbled. */
export function checkGarbled(cell: string, field: string, isEncodingInDoubt = false): boolean {
  if (!isGarbled(cell)) return false;
  const problem = `${JSON.stringify(cell.slice(0, 40))} is garbled. The likely cause is the file's encoding: choose another one`;
  if (isEncodingInDoubt) throw badInput(field, problem);
  return true;
}
