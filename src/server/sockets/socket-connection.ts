import { randomUUID } from "node:crypto";
import type { WebSocket } from "@fastify/websocket";
import type { FastifyRequest } from "fastify";
import { CloseCode, type Server, type WebSocket as ProtocolSocket } from "graphql-ws";
import { SECOND } from "../../common/clock.ts";
import { Refusal } from "../../common/errors.ts";
import { addressSender } from "../../domain/core/scope.ts";
import type { Client } from "../../graphql/context.ts";
import { MIB } from "../../graphql/operation/limits.ts";
import { SMALL_BODY_BYTES, type Shares } from "../../graphql/operation/shares.ts";
import { clientOf, reporterOf } from "../client.ts";
import { TRY_AGAIN_LATER, type Stream } from "../stream-limits.ts";
import { adaptLegacySocket, LEGACY_PROTOCOL } from "./legacy-protocol.ts";
import { waitForReusedIds } from "./reused-ids.ts";

const MESSAGE_TOO_BIG = 1009;

const MAX_UNREAD_BYTES = 4 * MIB;
/** A waiting write takes about this much memory, however short it is. */
const BYTES_PER_WRITE = 512;
const PING_INTERVAL = 12 * SECOND;

/** Connects a socket to graphql-ws. Its own adapter has no limits, and logs every lost client. */
export class SocketConnection implements Stream {
  readonly client: Client;
  sender: string;
  isClosing = false;
  /** Messages are read in order, and each waits for this. */
  private lastStep: Promise<unknown> = Promise.resolve();
  private messageCount = 0;
  private waitingMessages = 0;
  /** Tracks the message that is arriving: its size so far, and the functions that release its share. */
  private upload = { bytes: 0, releases: [] as (() => void)[] };
  private readonly unanswered = new Set<Promise<void>>();

  constructor(
    readonly socket: WebSocket,
    readonly request: FastifyRequest,
    private readonly shares: Shares,
  ) {
    this.client = clientOf(request);
    this.sender = addressSender(this.client.address);
  }

  serve(protocol: Server<SocketConnection>): void {
    const { socket } = this;
    const link: ProtocolSocket = {
      protocol: socket.protocol,
      // Waiting for the write is what paces a subscription to its reader. One that fails closes the socket.
      send: (message) => this.write(message.length, (done) => socket.send(message, done)),
      close: (code, reason) => this.close(code, reason),
      onMessage: (handle) => void socket.on("message", (data: Buffer) => this.receive(data, handle)),
    };
    const closed = protocol.opened(
      waitForReusedIds(socket.protocol === LEGACY_PROTOCOL ? adaptLegacySocket(link) : link),
      this,
    );
    this.request.raw.socket.prependListener("data", (chunk: Buffer) => this.countUpload(chunk.length));
    socket.on("ping", (data) => void this.write(data.length, (done) => socket.pong(data, false, done)));
    this.dropWhenSilent();
    socket.once("close", (code, reason) => {
      this.isClosing = true;
      for (const release of this.upload.releases) release();
      closed(code, reason.toString()).catch((error: unknown) => this.fail(error));
    });
  }

  /** Holds later messages back until `work` is done. */
  holdMessages(work: Promise<unknown>): void {
    this.lastStep = Promise.allSettled([this.lastStep, work]);
  }

  /** Keeps the socket from being closed until the returned function is called. */
  beginOperation(): () => void {
    let end: () => void;
    const answered = new Promise<void>((resolve) => (end = resolve));
    this.unanswered.add(answered);
    // graphql-ws writes the answer within this turn of the event loop.
    return () =>
      void setImmediate(() => {
        this.unanswered.delete(answered);
        end();
      });
  }

  /** Running operations are answered first, since a client that retries an unanswered mutation would run it twice. */
  close(code?: number, reason = ""): void {
    if (this.isClosing) return;
    this.isClosing = true;
    void Promise.all(this.unanswered).then(() => {
      // A reason may have 123 bytes, and graphql-ws puts the client's own text into some.
      this.socket.close(code, reason.replace(/[^ -~]/g, "?").slice(0, 123));
      // A stalled client never completes the closing handshake.
      setTimeout(() => this.socket.terminate(), SECOND).unref();
    });
  }

  private countUpload(bytes: number): void {
    if ((this.upload.bytes += bytes) <= SMALL_BODY_BYTES) return;
    const release = this.shares.uploadBytes.take(this.sender, bytes);
    if (release) return void this.upload.releases.push(release);
    this.socket.pause();
    this.close(TRY_AGAIN_LATER, "Too many large messages at once");
  }

  private receive(data: Buffer, handle: (message: string) => Promise<void>): void {
    const { releases } = this.upload;
    this.upload = { bytes: 0, releases: [] };
    const release = (): void => releases.forEach((giveBack) => giveBack());
    // A message is in memory until its operation ends, and only then does `handle` resolve.
    const start = (): void =>
      void handle(data.toString())
        .catch((error: unknown) => this.fail(error))
        .finally(release);

    // Disconnect a client that sends but never reads.
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES) this.socket.terminate();
    if (this.messageCount++ > 0) return this.takeTurn(start, release);
    // The first message skips the queue. Its sender is still unknown, so a member would wait behind guests at their
    // address.
    if (data.length <= SMALL_BODY_BYTES) return start();
    release();
    this.close(MESSAGE_TOO_BIG, `The first message may have ${SMALL_BODY_BYTES} bytes`);
  }

  private takeTurn(start: () => void, release: () => void): void {
    if (this.waitingMessages++ > 0) this.socket.pause();
    const startIfOpen = (): void => (this.socket.readyState === this.socket.OPEN ? start() : release());
    this.lastStep = this.lastStep
      .then(() => this.shares.parsing.run(this.sender, 1, startIfOpen))
      .catch((error: unknown) => {
        release();
        this.fail(error);
      })
      .finally(() => --this.waitingMessages === 0 && !this.isClosing && this.socket.resume());
  }

  private write(bytes: number, send: (done: () => void) => void): Promise<void> {
    const release = this.shares.unreadBytes.take(this.sender, bytes + BYTES_PER_WRITE);
    if (release) return new Promise<void>((resolve) => send(() => resolve())).then(release);
    this.socket.terminate();
    return Promise.resolve();
  }

  /** Only a client that has read the ping can repeat its text, so this also finds a reader that has stalled. */
  private dropWhenSilent(): void {
    let expected: string | null = null;
    const timer = setInterval(() => {
      if (expected === null) this.socket.ping((expected = randomUUID()));
      else this.socket.terminate();
    }, PING_INTERVAL);
    this.socket.on("pong", (data) => data.toString() === expected && (expected = null));
    this.socket.once("close", () => clearInterval(timer));
  }

  private fail(error: unknown): void {
    if (error instanceof Refusal) return this.close(TRY_AGAIN_LATER, error.message);
    // graphql-ws echoes a ping's payload, and JSON that could be read may still be too deep to write.
    if (error instanceof RangeError) return this.close(CloseCode.BadRequest, "The message is nested too deeply");
    reporterOf(this.request).logBug(error);
    this.close(CloseCode.InternalServerError, "Internal server error");
  }
}
