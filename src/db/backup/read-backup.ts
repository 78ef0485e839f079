import { createReadStream } from "node:fs";
import { createGunzip } from "node:zlib";
import { messageOf, SetupError } from "../../common/errors.ts";
import { knownMigrations } from "../migrate.ts";
import { FORMAT, head, type End, type Head, type Heading, type Row } from "./format.ts";

const BATCH_CHARACTERS = 1_000_000;

async function* linesOf(path: string): AsyncGenerator<{ value: unknown; size: number }, void> {
  const [file, input] = [createReadStream(path), createGunzip()];
  file.on("error", (error) => input.destroy(error)).pipe(input);
  try {
    // Split by hand, since readline would also break a line at a U+2028 in a user's text.
    let rest = "";
    for await (const chunk of input.setEncoding("utf8") as AsyncIterable<string>) {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) yield { value: JSON.parse(line), size: line.length };
    }
  } catch (error) {
    const problem = file.errored ? "cannot be read" : "is damaged, or is not a Guildhall backup";
    throw new SetupError(`${path} ${problem}: ${messageOf(error)}.`);
  } finally {
    file.destroy();
  }
}

export async function readHead(path: string): Promise<Head> {
  for await (const { value } of linesOf(path)) {
    const { data } = head.safeParse(value);
    if (!data) break;
    if (data.guildhallBackup === FORMAT && knownMigrations().includes(data.migration)) return data;
    throw new SetupError(`${path} was written by a newer release (migration ${data.migration}). Upgrade Guildhall.`);
  }
  throw new SetupError(`${path} is not a Guildhall backup.`);
}

export interface Batch extends Heading {
  rows: Row[];
}

/** This throws at the end if the file is incomplete, so commit nothing until it has finished. */
export async function* readBatches(path: string): AsyncGenerator<Batch> {
  let batch: Batch = { table: "", columns: [], rows: [] };
  let [characters, rowCount] = [0, 0];
  let end: End | undefined;
  for await (const { value, size } of linesOf(path)) {
    const line = value as Head | Heading | Row | End;
    if (Array.isArray(line)) {
      batch.rows.push(line);
      rowCount++;
      if ((characters += size) < BATCH_CHARACTERS) continue;
    }
    if (batch.rows.length > 0) yield batch;
    batch = { ...("table" in line ? line : batch), rows: [] };
    characters = 0;
    if ("rowCount" in line) end = line;
  }
  if (end?.rowCount !== rowCount) throw new SetupError(`${path} is damaged: some of its rows are missing.`);
}
