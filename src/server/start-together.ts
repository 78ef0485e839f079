import type { onRequestHookHandler } from "fastify";

/**
 * Holds each request until all sockets of this turn of the event loop have been read, and starts them together.
 * They then pass each stage one after another, while its code is still in the processor's cache.
 */
export function startTogether(): onRequestHookHandler {
  const waiting: (() => void)[] = [];
  function startAll(): void {
    for (const start of waiting.splice(0)) start();
  }
  return (_request, _reply, done) => {
    if (waiting.push(done) === 1) setImmediate(startAll);
  };
}
