import { Duplex } from "node:stream";
import type { PGlite } from "@electric-sql/pglite";
import { DatabaseUnreachable } from "../failures.ts";

/** Every protocol message starts with a letter, except the startup packet, which starts with its length. */
const STARTUP = 0;
const TERMINATE = "X".charCodeAt(0);
/** A fatal error from PostgreSQL starts with one of these. No row can match them, since text never holds NUL. */
const FATAL_ERROR_MARKS = ["SPANIC\0VPANIC\0", "SFATAL\0VFATAL\0"];

/** All of a pool's sockets share one PGlite. Never call it after a crash, since it would loop for ever. */
export interface Engine {
  pglite: PGlite;
  hasCrashed: boolean;
  onCrash(cause: string): void;
}

/** Stands in for pg's TCP socket, so that one driver and one Prisma adapter serve both databases. */
export class PgliteSocket extends Duplex {
  constructor(private readonly engine: Engine) {
    super();
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(writes: { chunk: Buffer }[], done: (error?: Error) => void): void {
    const messages = writes.map(({ chunk }) => chunk);
    if (messages[0]?.[0] === TERMINATE) {
      this.push(null);
      done();
      return;
    }
    this.exchange(messages).then((reply) => {
      // PGlite answers in microtasks; without this pause, a busy database starves timers and sockets.
      setImmediate(() => {
        done();
        if (reply.length > 0) this.push(reply);
      });
    }, done);
  }

  /** Messages are passed on one at a time, so that none is sent after a crash. */
  private async exchange(messages: Buffer[]): Promise<Buffer> {
    const { engine } = this;
    const parts: Buffer[] = [];
    const onRawData = (data: Uint8Array): void => {
      const part = Buffer.from(data);
      parts.push(part);
      const at = Math.max(...FATAL_ERROR_MARKS.map((words) => part.indexOf(words)));
      if (at >= 0) engine.onCrash(/\0M([^\0]*)/.exec(part.toString("utf8", at))?.[1] ?? "no cause was given");
    };
    for (const message of messages) {
      this.refuseAfterCrash();
      if (message[0] === STARTUP) await this.resetSession();
      await engine.pglite.execProtocolRawStream(message, { onRawData, syncToFs: false });
    }
    this.refuseAfterCrash();
    return Buffer.concat(parts);
  }

  private refuseAfterCrash(): void {
    if (this.engine.hasCrashed) throw new DatabaseUnreachable("The embedded database has stopped.");
  }

  /** There is only one session, so a new connection would inherit the state of the last. */
  private async resetSession(): Promise<void> {
    const { pglite } = this.engine;
    if (pglite.isInTransaction()) await pglite.exec("ROLLBACK");
    await pglite.exec("DISCARD ALL");
  }
}
