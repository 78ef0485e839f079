import { z } from "zod";

// A backup is gzipped JSON lines: the head; for each table its heading and its rows; and the end.
// Every later release must read this, so a change to it needs a new `format` beside the old.

export const head = z.object({
  guildhallBackup: z.number(),
  migration: z.string(),
  sequences: z.record(z.string(), z.string()),
});

export const FORMAT = 1;

export type Head = z.output<typeof head>;

/** A row is a list of its values in PostgreSQL's own text form, which loses nothing. */
export type Row = (string | null)[];

export interface Heading {
  table: string;
  columns: string[];
}

export interface End {
  rowCount: number;
}

export const BACKUP_EXTENSION = ".jsonl.gz";
