import { Socket } from "node:net";
import type pg from "pg";
import { SECOND } from "../../common/clock.ts";
import { DatabaseUnreachable } from "../failures.ts";

/** PostgreSQL cancels a statement after 15 seconds, so a longer silence means that the connection is lost. */
const MAX_SILENCE = 17 * SECOND;

/**
 * Closes the pool's connections when the database stops answering. After a failover, or when packets are dropped, no
 * error would arrive.
 */
export class SilenceGuard {
  private readonly sockets = new Set<Socket>();
  private isSilent = false;

  /** Pass this as the pool's `stream` option. While the database is silent, a new connection fails at once. */
  createSocket(): Socket {
    const socket = new Socket();
    this.sockets.add(socket.once("close", () => this.sockets.delete(socket)));
    if (this.isSilent) process.nextTick(() => socket.destroy(new DatabaseUnreachable("The database does not answer.")));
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

  /** Lets the process exit without waiting for connections that may never close. */
  unref(): void {
    for (const socket of this.sockets) socket.unref();
  }

  private dropConnections(): void {
    for (const socket of this.sockets) socket.destroy(new DatabaseUnreachable("The database stopped answering."));
  }
}

/** Turns the silence timeout on or off. It is off on an idle connection, and during work that has no time limit. */
export function expectReplies(client: pg.Client, isExpected: boolean): void {
  const { stream } = client.connection;
  if (stream instanceof Socket) stream.setTimeout(isExpected ? MAX_SILENCE : 0);
}
