import type { FastifyInstance } from "fastify";
import type { Operations } from "../api/operation/operations.ts";
import { Refusal } from "../common/errors.ts";
import { calendarFeed } from "../domain/calendar/calendar-feed.ts";
import { senderOf } from "./sender.ts";

export function addCalendarRoutes(server: FastifyInstance, { services, shares }: Operations): void {
  server.get<{ Params: { secret: string } }>("/calendar/:secret.ics", async (request, reply) => {
    const feed = await shares.feeds.run(senderOf(request), 1, () => calendarFeed(services, request.params.secret));
    if (feed === null) throw new Refusal("NOT_FOUND", "This calendar address no longer works. Make a new one.");
    return reply.type("text/calendar; charset=utf-8").header("cache-control", "private, no-cache").send(feed);
  });
}
