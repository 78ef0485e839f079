import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect } from "vitest";
import writeExcelFile from "write-excel-file/node";
import type { ReadOptions } from "../../src/import/reading/choices.ts";
import { readFile } from "../../src/import/reading/read-file.ts";

export const samplePath = (name: string) => resolve("test/fixtures/import", name);
export const sample = (name: string) => readFileSync(samplePath(name), "utf8");
export const factsOf = (report) => report.sample.map(Object.values);
export const namesOf = (report) => report.sample.map(({ name }) => name);

/** Returns the reply's JSON with its status, and checks that a report accounts for every row. */
export async function upload(client, body, query = "", headers = {}) {
  const response = await client.fetch(`/import?${query}`, { method: "POST", body, headers });
  const reply = await response.json();
  if (response.ok)
    expect(reply.created + reply.known + (reply.merged ?? 0) + reply.skipped + reply.problemCount).toBe(reply.rows);
  return { status: response.status, ...reply };
}

/** Runs the reader in this thread, which spares the many small cases half a second each. */
export async function read(body: string | Buffer, options: ReadOptions = {}) {
  const { report, games } = await readFile(Buffer.from(body), options);
  return { ...report, games: games.count };
}

export function workbook(sheets: Record<string, unknown[][]>) {
  const contents = Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: "dd.mm.yyyy" }));
  return writeExcelFile(contents).toBuffer();
}

/** Returns a small workbook whose sheet has been changed by hand. */
export async function withSheetXml(change: (xml: string) => string) {
  const files = unzipSync(await workbook({ Shelf: [["Name"], ["Go"]] }));
  const path = "xl/worksheets/sheet1.xml";
  return Buffer.from(zipSync({ ...files, [path]: strToU8(change(Buffer.from(files[path]).toString())) }, { level: 1 }));
}
