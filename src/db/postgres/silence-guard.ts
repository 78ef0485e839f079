import { Socket } from "node:net";
import type pg from "pg";
import { SECOND } from "../../common/clock.ts";
import { DatabaseAway } from "../failures.ts";

/** PostgreSQL itself cuts a statement off after 15 seconds, so a longer silence means that it cannot be heard. */
const MAX_SILENCE = 17 * SECOND;

/** After a failover, or when packets are dropped, no error ever arrives. This ends the pool's connections instead. */
export class SilenceGuard {
  private readonly sockets = new Set<Socket>();
  private isSilent = false;

  /** For the pool's `stream` option. While the database is silent, a new connection fails at once. */
  createSocket(): Socket {
    const socket = new Socket();
    this.sockets.add(socket.once("close", () => this.sockets.delete(socket)));
    if (this.isSilent) process.nextTick(() => socket.destroy(new DatabaseAway("The database does not answer.")));
    return socket;
  }

  /** Call it once for each new connection. */
  watch(client: pg.Client): void {
    client.connection.stream.on("timeout", () => this.dropConnections());
    expectReplies(client, true);
  }

  setSilent(isSilent: boolean): void {
    this.isSilent = isSilent;
    if (isSilent) this.dropConnections();
  }

  /** Lets the process end without waiting for goodbyes that may never come. */
  unref(): void {
    for (const socket of this.sockets) socket.unref();
  }

  private dropConnections(): void {
    for (const socket of this.sockets) socket.destroy(new DatabaseAway("The database stopped answering."));
  }
}

/** Silence is normal on an idle connection, and during work that has no time limit. */
export function expectReplies(client: pg.Client, isExpected: boolean): void {
  const { stream } = client.connection;
  if (stream instanceof Socket) stream.setTimeout(isExpected ? MAX_SILENCE : 0);
}
