import { unreadable } from "./table.ts";

/** This much of a file's text tells its type. */
export const START_LENGTH = 2048;

const AS_TABLE = "Save the list as .xlsx or CSV.";

/** Lists the bytes that each kind of file begins with. */
const BINARY: [string[], string][] = [
  [
    ["\xd0\xcf\x11\xe0"],
    "This is an .xls file, or a workbook with a password. Save it as .xlsx or CSV, with no password.",
  ],
  [["%PDF-"], `This is a PDF, which has no rows to read. Open the spreadsheet that it was made from. ${AS_TABLE}`],
  [["SQLite format 3"], "This is a database. Export its games as CSV or JSON."],
  [["\x1f\x8b", "7z\xbc\xaf", "Rar!\x1a"], "This is a compressed archive. Unpack it, and import the list inside."],
  [["\x89PNG", "\xff\xd8\xff"], `This is a picture. ${AS_TABLE}`],
];

/** Each pattern is tried on the start of a file's text. */
const TEXT: [RegExp, string][] = [
  [
    /^\s*unauthori[sz]ed\b.{0,200}\s*$/i,
    "This is a site's refusal, and not a list. BoardGameGeek gives its XML only after a login: log in there, and download it again.",
  ],
  [
    /request for this collection has been accepted|^\s*(<\?xml[^>]*>\s*)?(<items[^>]*>\s*)?<message>[^<]*later/i,
    "This is BoardGameGeek's notice to try later, and not yet the collection. Wait a minute, and download it again.",
  ],
  [
    /^\s*(<\?xml[^>]*>\s*)?<(errors?|message)[\s>]/i,
    "This is an error message from a site, and not a list. Log in there, check the user name, and download it again.",
  ],
  [
    /^\s*(<\?xml[^>]*>\s*)?(<!--.*-->\s*)?(<!doctype html|<html|<table)/is,
    `This is a web page. Copy its list into a spreadsheet. ${AS_TABLE}`,
  ],
  [/^\s*<\?xml.*<Workbook[\s>]/s, `This is an Excel 2003 XML workbook. ${AS_TABLE}`],
  [/^\{\\rtf/, `This is a word processor's document. ${AS_TABLE}`],
  [
    /\0{8}|(\0.{0,3}){6}/s,
    `This is not text, or it has another encoding. Choose the encoding, or save the list as .xlsx or CSV.`,
  ],
];

/** Refuses the files that people take for a list of games, and says what each is. */
export function refuseWrongBytes(file: Buffer): void {
  const start = file.toString("latin1", 0, 16);
  const [, message] = BINARY.find(([signatures]) => signatures.some((bytes) => start.startsWith(bytes))) ?? [];
  if (message) throw unreadable(message);
}

export function refuseWrongText(text: string): void {
  const start = text.slice(0, START_LENGTH);
  const [, message] = TEXT.find(([pattern]) => pattern.test(start)) ?? [];
  if (message) throw unreadable(message);
}

export function isZip(file: Buffer): boolean {
  return file.toString("latin1", 0, 4) === "PK\x03\x04";
}
