import { z } from "zod";

// A backup is gzipped JSON lines: a `Head`, then a `Heading` and the rows of each table, then an `End`. Every later
// release must read this, so a change needs a new format number and a reader for the old one.

export const head = z.object({
  guildhallBackup: z.number(),
  migration: z.string(),
  sequences: z.record(z.string(), z.string()),
  /** A restore runs these to create the tables of plug-ins. */
  pluginMigrations: z.array(z.object({ plugin: z.string(), name: z.string(), script: z.string() })).optional(),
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
