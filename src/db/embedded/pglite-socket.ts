import { Duplex } from "node:stream";
import type { PGlite } from "@electric-sql/pglite";
import { DatabaseAway } from "../failures.ts";

/** Every message opens with a letter, except the startup packet, which opens with its length. */
const STARTUP = 0;
const TERMINATE = "X".charCodeAt(0);
/** How an error that ends PostgreSQL begins. No row can look like this, since text holds no NUL. */
const LAST_WORDS = ["SPANIC\0VPANIC\0", "SFATAL\0VFATAL\0"];

/** The one PGlite behind all of a pool's sockets. After a crash it must not be called, or it spins for ever. */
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

  /** pg writes one message at a time. They are passed on singly too, so that none follows a crash. */
  private async exchange(messages: Buffer[]): Promise<Buffer> {
    const { engine } = this;
    const parts: Buffer[] = [];
    const onRawData = (data: Uint8Array): void => {
      const part = Buffer.from(data);
      parts.push(part);
      const at = Math.max(...LAST_WORDS.map((words) => part.indexOf(words)));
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
    if (this.engine.hasCrashed) throw new DatabaseAway("The embedded database has stopped.");
  }

  /** There is only one session, so a new connection would inherit the state of the last. */
  private async resetSession(): Promise<void> {
    const { pglite } = this.engine;
    if (pglite.isInTransaction()) await pglite.exec("ROLLBACK");
    await pglite.exec("DISCARD ALL");
  }
}
