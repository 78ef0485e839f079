import { isUtf8 } from "node:buffer";
import { decodeText } from "../../common/decode-text.ts";
import { badInput } from "../../common/errors.ts";
import { MAX_COLUMNS, requireAtMost, type FileLimits } from "../limits.ts";
import type { Choices } from "./choices.ts";
import { withoutForbiddenControls } from "./clean-text.ts";
import { csvTable } from "./csv-table.ts";
import { jsonTable } from "./json-table.ts";
import type { Table } from "./table.ts";
import { refuseWrongBytes, refuseWrongText } from "./wrong-files.ts";
import { xmlTable } from "./xml-table.ts";

const START_LENGTH = 2048;
/** A title may stand above JSON or XML. It has no quote, so a cell of a CSV file is never taken for their start. */
const TITLE = /^(?:[^\r\n"]*[\r\n])*?\s*/.source;
/** A title row such as `[Games]` is not JSON. */
const BEFORE_JSON = new RegExp(
  `${TITLE}(?=\\{\\s*"[^"]*"\\s*:|\\[\\s*\\{)|^\\s*(?=\\{\\s*["}]|\\[\\s*([{["\\]]|null))`,
);
const BEFORE_XML = new RegExp(`${TITLE}(?=<(\\?xml|!doctype|(items|games|gameslist)[\\s>]))|^\\s*(?=<\\w+[\\s>])`, "i");

async function parseText(text: string, choices: Choices): Promise<Table> {
  const start = text.slice(0, START_LENGTH);
  const beforeXml = BEFORE_XML.exec(start)?.[0];
  if (beforeXml !== undefined) return xmlTable(text, beforeXml.length);
  const beforeJson = BEFORE_JSON.exec(start)?.[0];
  if (beforeJson !== undefined) return jsonTable(Buffer.from(text), Buffer.byteLength(beforeJson), choices.mapping);
  return csvTable(Buffer.from(text), choices);
}

async function textTable(file: Buffer, choices: Choices): Promise<Table> {
  refuseWrongBytes(file);
  if (choices.sheet !== undefined) throw badInput("sheet", "can be chosen only in an .xlsx workbook");
  const { text, encoding } = decodeText(file, choices.encoding);
  refuseWrongText(text.slice(0, START_LENGTH));
  const table = await parseText(withoutForbiddenControls(text), choices);
  const isGuess = choices.encoding === undefined && !/^(utf|ascii)/.test(encoding) && text !== "";
  const guess = `The file is not UTF-8, and was read as ${encoding}. If letters look wrong, choose its encoding.`;
  return {
    ...table,
    encoding,
    isEncodingInDoubt: isGuess || choices.encoding !== undefined || (encoding === "utf-8" && !isUtf8(file)),
    warnings: [...(isGuess ? [guess] : []), ...(table.warnings ?? [])],
  };
}

/** Tells a file's type by its content, since an upload has no name. */
export async function readTable(file: Buffer, choices: Choices, limits: FileLimits): Promise<Table> {
  const isZip = file.toString("latin1", 0, 4) === "PK\x03\x04";
  // Only a workbook needs the libraries that unpack and parse one.
  const read = isZip ? (await import("./xlsx-table.ts")).xlsxTable : textTable;
  const table = await read(file, choices, limits);
  requireAtMost(MAX_COLUMNS, table.header.cells.length, "columns", "Delete those that are not needed.");
  return table;
}
