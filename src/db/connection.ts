import type pg from "pg";

/** What both kinds of database offer to the layers above. */
export interface Connection {
  kind: "postgres" | "embedded";
  pool: pg.Pool;
  close(): Promise<void>;
}
