import { badInput } from "../../common/errors.ts";
import { MAX_COLUMNS, requireAtMost, type FileLimits } from "../limits.ts";
import type { Choices } from "./choices.ts";
import { csvTable } from "./csv-table.ts";
import { jsonTable } from "./json-table.ts";
import { readListText } from "./read-text.ts";
import { unreadable, type Table } from "./table.ts";
import { isZip, START_LENGTH } from "./wrong-files.ts";
import { xmlTable } from "./xml-table.ts";

/** A title may stand above JSON or XML. It has no quote, so a cell of a CSV file is never taken for their start. */
const TITLE = /^(?:[^\r\n"]*[\r\n])*?\s*/.source;
/** A title row such as `[Games]` is not JSON. */
const BEFORE_JSON = new RegExp(
  `${TITLE}(?=\\{\\s*"[^"]*"\\s*:|\\[\\s*\\{)|^\\s*(?=\\{\\s*["}]|\\[\\s*([{["\\]]|null))`,
);
const BEFORE_XML = new RegExp(`${TITLE}(?=<(\\?xml|!doctype|(items|games|gameslist)[\\s>]))|^\\s*(?=<\\w+[\\s>])`, "i");

async function parseText(text: string, choices: Choices): Promise<Table> {
  const start = text.slice(0, START_LENGTH);
  if (/^\s*(<\?xml[^>]*>\s*)?<plays[\s>]/i.test(start))
    throw unreadable(
      "This is a BoardGameGeek log of plays. Import it as your plays, or download the collection instead.",
    );
  const beforeXml = BEFORE_XML.exec(start)?.[0];
  if (beforeXml !== undefined) return xmlTable(text, beforeXml.length);
  const beforeJson = BEFORE_JSON.exec(start)?.[0];
  if (beforeJson !== undefined) return jsonTable(Buffer.from(text), Buffer.byteLength(beforeJson), choices);
  return csvTable(Buffer.from(text), choices);
}

async function textTable(file: Buffer, choices: Choices): Promise<Table> {
  const { text, warnings, ...facts } = readListText(file, choices.encoding);
  if (choices.sheet !== undefined) throw badInput("sheet", "can be chosen only in an .xlsx workbook");
  const table = await parseText(text, choices);
  return { ...table, ...facts, warnings: [...warnings, ...(table.warnings ?? [])] };
}

/** Tells a file's type by its content, since an upload has no name. */
export async function readTable(file: Buffer, choices: Choices, limits: FileLimits): Promise<Table> {
  // Only a workbook needs the libraries that unpack and parse one.
  const read = isZip(file) ? (await import("./xlsx-table.ts")).xlsxTable : textTable;
  const table = await read(file, choices, limits);
  requireAtMost(MAX_COLUMNS, table.header.cells.length, "columns", "Delete those that are not needed.");
  return table;
}
