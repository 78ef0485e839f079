import type pg from "pg";

export interface ListenOptions {
  channels: string[];
  onNotification: (message: pg.Notification) => void;
  onError: (error: unknown) => void;
}

/** PostgreSQL and the embedded database both offer this. */
export interface Connection {
  kind: "postgres" | "embedded";
  pool: pg.Pool;
  /** This is the embedded database's data directory, or null on PostgreSQL. */
  directory: string | null;
  /** Listens for NOTIFY until the connection is closed. The embedded database has no other process to listen to. */
  listen?(options: ListenOptions): Promise<void>;
  /** Resolves with the cause if the embedded database crashes. On PostgreSQL it never resolves. */
  crash: Promise<string>;
  close(): Promise<void>;
}
