import { Transform } from "node:stream";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { MAX_BODY_BYTES } from "../graphql/operation/limits.ts";
import { overloaded } from "../graphql/operation/overload.ts";
import { SMALL_BODY_BYTES, type Shares } from "../graphql/operation/shares.ts";
import { senderOf } from "./sender.ts";

/** A chunked body has no length in advance, so it may be large. */
export function mayBeLarge({ headers }: FastifyRequest): boolean {
  return headers["transfer-encoding"] !== undefined || Number(headers["content-length"]) > SMALL_BODY_BYTES;
}

/**
 * Streams a body within its sender's share. The body counts against the share only once it exceeds `SMALL_BODY_BYTES`.
 */
class Upload extends Transform {
  private received = 0;
  private turn: Promise<void> | undefined;
  private releases: (() => void)[] | null = [];

  constructor(
    private readonly request: FastifyRequest,
    private readonly shares: Shares,
  ) {
    super();
  }

  override _transform(chunk: Buffer, _encoding: string, pass: (error?: Error | null, chunk?: Buffer) => void): void {
    if ((this.received += chunk.length) <= SMALL_BODY_BYTES) return pass(null, chunk);
    (this.turn ??= this.takeTurn())
      .then(() => this.hold(this.shares.uploadBytes.take(senderOf(this.request), chunk.length)))
      .then(() => pass(null, chunk), pass);
  }

  /** Releases what the body held of the share. Call it when the request has been answered. */
  release(): void {
    for (const release of this.releases ?? []) release();
    this.releases = null;
  }

  private async takeTurn(): Promise<void> {
    const length = Number(this.request.headers["content-length"] ?? MAX_BODY_BYTES);
    this.hold(await this.shares.uploads.beginTurn(senderOf(this.request), length));
  }

  private hold(release: (() => void) | null): void {
    if (!release) throw overloaded();
    // The client may have gone away while this waited for its turn.
    if (this.releases) this.releases.push(release);
    else release();
  }
}

/** Bounds the memory and the time that large bodies take. */
export function limitUploads(routes: FastifyInstance, shares: Shares): void {
  const uploads = new WeakMap<FastifyRequest, Upload>();

  routes.addHook("preParsing", (request, _reply, body, done) => {
    if (!mayBeLarge(request)) return done(null, body);
    // Fastify stops listening once it has refused a body, and an error with no listener would end the process.
    const upload = new Upload(request, shares).on("error", () => undefined);
    uploads.set(request, upload);
    body.once("error", (error) => upload.destroy(error));
    done(null, body.pipe(upload));
  });

  routes.addHook("onSend", (request, reply, payload, done) => {
    const upload = uploads.get(request);
    if (upload) {
      upload.release();
      // Discard the rest of a refused body. Closing the connection while the client is sending would lose the reply.
      request.raw.unpipe().resume();
      if (reply.statusCode === 429 || reply.statusCode === 503) reply.removeHeader("connection");
    }
    done(null, payload);
  });
}
