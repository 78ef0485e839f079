import { isUtf8 } from "node:buffer";

/** Reads a text file as editors and spreadsheets save one: UTF-8, UTF-16 or Windows-1252, with or without a BOM. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no ™ or €.
  return new TextDecoder(encoding).decode(bytes, { stream: encoding === "windows-1252" });
}

/** Returns the text as UTF-8 without a BOM. A file that is already UTF-8 is not copied. */
export function toUtf8(bytes: Buffer): Buffer {
  if (encodingOf(bytes) !== "utf-8") return Buffer.from(decodeText(bytes));
  return bytes.subarray(bytes.toString("utf8", 0, 3) === "\uFEFF" ? 3 : 0);
}

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}
