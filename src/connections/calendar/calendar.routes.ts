import type { FastifyInstance, FastifyReply } from "fastify";
import { Refusal } from "../../common/errors.ts";
import type { Operations } from "../../graphql/operation/operations.ts";
import { OPEN_TO_ALL } from "../../server/cors.ts";
import { senderOf } from "../../server/sender.ts";
import { calendarFeed, publicCalendarFeed } from "./calendar-feed.ts";

function sendFeed(
  reply: FastifyReply,
  feed: Buffer | null,
  whyNone: string,
  headers: Record<string, string>,
): FastifyReply {
  if (feed === null) throw new Refusal("NOT_FOUND", "CALENDAR_NOT_FOUND", whyNone);
  return reply.type("text/calendar; charset=utf-8").headers(headers).send(feed);
}

export function addCalendarRoutes(server: FastifyInstance, { services, shares }: Operations): void {
  server.get<{ Params: { secret: string } }>("/calendar/:secret.ics", async (request, reply) => {
    const feed = await shares.feeds.run(senderOf(request), 1, () => calendarFeed(services, request.params.secret));
    return sendFeed(reply, feed, "This calendar address no longer works. Make a new one.", {
      "cache-control": "private, no-cache",
    });
  });
  server.get("/calendar.ics", async (request, reply) => {
    const sender = senderOf(request);
    const feed = await shares.feeds.run(sender, 1, () => publicCalendarFeed(services, sender));
    return sendFeed(reply, feed, "This community's schedule is not public.", OPEN_TO_ALL);
  });
}
