import { Unzip, UnzipInflate, type UnzipFile } from "fflate";
import { requireAtMost, type FileLimits } from "../limits.ts";
import { unreadable } from "./table.ts";

/** A chunk unpacks to at most a thousand times its size. */
const CHUNK_BYTES = 16 * 1024;
const XML_FILE = /\.xml(\.rels)?$/;
const FILLED_CELL = /<c r="([A-Z]{1,3})(\d+)"[^<>/]*>/g;

/** Returns a function that takes a sheet's text piece by piece, and returns by how many cells its values' span grew. */
function sheetGauge(): (xml: string) => number {
  let [columns, rows] = [0, 0];
  return (xml) => {
    const before = columns * rows;
    for (const [, letters = "", row] of xml.matchAll(FILLED_CELL)) {
      const column = Buffer.from(letters).reduce((number, letter) => number * 26 + letter - 64, 0);
      [columns, rows] = [Math.max(columns, column), Math.max(rows, Number(row))];
    }
    return columns * rows - before;
  };
}

/**
 * Refuses an archive that is no workbook, or too large a one. The library unpacks everything into memory, and fills
 * each sheet out to a rectangle. An archive's own figures may be missing or false, so the bytes are counted too.
 */
export function checkWorkbook(file: Buffer, limits: FileLimits): void {
  const names: string[] = [];
  let [declared, unpacked, cells] = [0, 0, 0];
  function measure(entry: UnzipFile): void {
    names.push(entry.name);
    if (!XML_FILE.test(entry.name)) return;
    declared += entry.originalSize ?? 0;
    const gauge = sheetGauge();
    entry.ondata = (error, chunk) => {
      if (error) throw error;
      unpacked += chunk.length;
      cells += gauge(Buffer.from(chunk).toString("latin1"));
      const advice = "Delete the values that lie far to the right of the list or below it.";
      requireAtMost(limits.cells, cells, "cells in its sheets, empty ones included", advice);
    };
    entry.start();
  }
  const archive = new Unzip(measure);
  archive.register(UnzipInflate);
  for (let offset = 0; offset < file.length; offset += CHUNK_BYTES) {
    archive.push(file.subarray(offset, offset + CHUNK_BYTES), offset + CHUNK_BYTES >= file.length);
    requireAtMost(limits.bytes, Math.max(declared, unpacked), "bytes when it is unpacked", "Save the list as CSV.");
  }
  if (names.includes("content.xml")) throw unreadable("This is an OpenDocument file. Save it as .xlsx or CSV.");
  if (!names.includes("xl/workbook.xml")) {
    throw unreadable("This is a zip archive, and no .xlsx workbook. Save a spreadsheet as CSV or .xlsx, or unpack it.");
  }
}
