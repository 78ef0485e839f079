import type pg from "pg";

export interface ListenOptions {
  channels: string[];
  onNotification: (message: pg.Notification) => void;
  onError: (error: unknown) => void;
}

/** What both kinds of database offer to the layers above. */
export interface Connection {
  kind: "postgres" | "embedded";
  pool: pg.Pool;
  /** The data directory of the embedded one. */
  directory: string | null;
  /** Hears NOTIFY until the connection is closed. The embedded database has no other process to hear. */
  listen?(options: ListenOptions): Promise<void>;
  /** Resolves with the cause if the database stops for good, which only the embedded one can. */
  crash: Promise<string>;
  close(): Promise<void>;
}
