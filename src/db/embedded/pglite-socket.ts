import { Duplex } from "node:stream";
import type { PGlite } from "@electric-sql/pglite";

/** Every message opens with a letter, except the startup packet, which opens with its length. */
const STARTUP = 0;
const TERMINATE = "X".charCodeAt(0);

/** Stands in for pg's TCP socket, so that one driver and one Prisma adapter serve both databases. */
export class PgliteSocket extends Duplex {
  constructor(private readonly pglite: PGlite) {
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
    const message = Buffer.concat(writes.map(({ chunk }) => chunk));
    if (message[0] === TERMINATE) {
      this.push(null);
      done();
      return;
    }
    this.exchange(message).then((reply) => {
      // PGlite answers in microtasks; without this pause, a busy database starves timers and sockets.
      setImmediate(() => {
        done();
        if (reply.length > 0) this.push(reply);
      });
    }, done);
  }

  private async exchange(message: Buffer): Promise<Buffer> {
    if (message[0] === STARTUP) await this.resetSession();
    const parts: Buffer[] = [];
    await this.pglite.execProtocolRawStream(message, { onRawData: (part) => parts.push(Buffer.from(part)) });
    return Buffer.concat(parts);
  }

  /** There is only one session, so a new connection would inherit the state of the last. */
  private async resetSession(): Promise<void> {
    if (this.pglite.isInTransaction()) await this.pglite.exec("ROLLBACK");
    await this.pglite.exec("DISCARD ALL");
  }
}
