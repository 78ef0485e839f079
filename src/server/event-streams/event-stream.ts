import { once } from "node:events";
import { PassThrough } from "node:stream";
import type { FastifyRequest } from "fastify";
import type { FormattedExecutionResult } from "graphql";
import { SECOND } from "../../common/clock.ts";
import { addressSender } from "../../domain/core/scope.ts";
import type { Client } from "../../graphql/context.ts";
import type { Shares } from "../../graphql/operation/shares.ts";
import { clientOf } from "../client.ts";
import { GOING_AWAY, type Stream } from "../stream-limits.ts";

/** Proxies close a response that stays silent, so a comment is sent this often. */
const HEARTBEAT_INTERVAL = 12 * SECOND;
const COMMENT = ":\n\n";
const COMPLETE = "event: complete\ndata:\n\n";

function nextEvent(result: FormattedExecutionResult): string {
  return `event: next\ndata: ${JSON.stringify(result)}\n\n`;
}

/** Writes an operation's only result, or its last, as graphql-sse defines it. */
export function finalEvents(result: FormattedExecutionResult): string {
  return nextEvent(result) + COMPLETE;
}

/** Sends one subscription's results as server-sent events, at the pace of its reader. */
export class EventStream implements Stream {
  readonly body = new PassThrough();
  readonly client: Client;
  sender: string;
  private readonly ended = new AbortController();
  private hasStalled = false;

  constructor(
    private readonly request: FastifyRequest,
    private readonly shares: Shares,
  ) {
    this.client = clientOf(request);
    this.sender = addressSender(this.client.address);
    this.body.once("close", () => this.ended.abort());
  }

  async sendAll(results: AsyncIterableIterator<FormattedExecutionResult>): Promise<void> {
    const { signal } = this.ended;
    if (signal.aborted) return;
    signal.addEventListener("abort", () => void results.return?.());
    const timer = setInterval(() => this.beat(), HEARTBEAT_INTERVAL);
    // The response's headers are sent with its first bytes.
    this.body.write(COMMENT);
    try {
      for await (const result of results) await this.send(nextEvent(result));
      this.end(COMPLETE);
    } finally {
      clearInterval(timer);
    }
  }

  /** A stopping server sends no `complete`, so that the client subscribes again. */
  close(code: number, reason: string): void {
    const errors = [{ message: `${reason}. Try again later.`, extensions: { code: "UNAVAILABLE", reason: "CLOSING" } }];
    this.end(code === GOING_AWAY ? COMMENT : finalEvents({ errors }));
  }

  private end(lastText: string): void {
    if (this.ended.signal.aborted) return;
    this.ended.abort();
    this.body.end(lastText);
    // A stalled client would never read to the end.
    setTimeout(() => this.disconnect(), SECOND).unref();
  }

  private async send(text: string): Promise<void> {
    const { signal } = this.ended;
    if (signal.aborted) return;
    const release = this.shares.unreadBytes.take(this.sender, text.length);
    if (!release) return this.disconnect();
    if (!this.body.write(text)) await once(this.body, "drain", { signal }).catch(() => undefined);
    this.hasStalled = false;
    release();
  }

  /** Disconnects a client that has read nothing since the last beat. */
  private beat(): void {
    if (this.ended.signal.aborted) return;
    if (!this.body.writableNeedDrain) this.body.write(COMMENT);
    else if (this.hasStalled) this.disconnect();
    else this.hasStalled = true;
  }

  private disconnect(): void {
    this.request.raw.socket.destroy();
  }
}
