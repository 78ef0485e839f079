import type pg from "pg";

/** What both kinds of database offer to the layers above. */
export interface Connection {
  kind: "postgres" | "embedded";
  pool: pg.Pool;
  /** The data directory of the embedded one. */
  directory: string | null;
  close(): Promise<void>;
}
