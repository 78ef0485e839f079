import type { FastifyInstance } from "fastify";
import { SECOND } from "../common/clock.ts";
import type { Shares } from "../graphql/operation/shares.ts";
import { senderOf } from "./sender.ts";

/** A smaller reply fits in the operating system's buffer, and holds no memory here. */
const SMALL_REPLY_LENGTH = 32 * 1024;
/** Node checks a write's progress at this interval, so a stalled reader is dropped within twice this time. */
const STALL_TIMEOUT = 10 * SECOND;

/** Disconnects a client that stops reading a large reply, or has too many unread ones. */
export function limitReplies(server: FastifyInstance, { unreadBytes }: Shares): void {
  server.addHook("onSend", (request, reply, payload, done) => {
    const isLarge = (typeof payload === "string" || Buffer.isBuffer(payload)) && payload.length > SMALL_REPLY_LENGTH;
    const { socket } = request.raw;
    if (!isLarge || socket.destroyed) return done(null, payload);

    const bytes = typeof payload === "string" ? Buffer.from(payload) : payload;
    const release = unreadBytes.take(senderOf(request), bytes.length);
    if (release) {
      socket.once("close", release);
      reply.raw.setTimeout(STALL_TIMEOUT).once("finish", () => {
        socket.off("close", release);
        release();
      });
    } else socket.destroy();
    done(null, bytes);
  });
}
