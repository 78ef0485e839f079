import type { onRequestHookHandler } from "fastify";
import { MAX_BODY_BYTES } from "../api/operation/limits.ts";
import { overloaded } from "../api/operation/load.ts";

/** Nearly every request is smaller, so those who hog the allowance hold up few others. */
const SMALL_BODY_BYTES = 16 * 1024;
const MAX_BYTES_IN_PROGRESS = 64 * MAX_BODY_BYTES;

/** Bounds the memory of large bodies, by refusing one before it is read. */
export function limitUploads(): onRequestHookHandler {
  let inProgress = 0;
  return ({ headers }, reply, done) => {
    const bytes = Math.min(Number(headers["content-length"] ?? Infinity), MAX_BODY_BYTES);
    if (bytes <= SMALL_BODY_BYTES) return done();
    if (inProgress + bytes > MAX_BYTES_IN_PROGRESS) return done(overloaded());
    inProgress += bytes;
    reply.raw.once("close", () => (inProgress -= bytes));
    done();
  };
}
