import type { FastifyInstance } from "fastify";
import type { Operations } from "../api/operation/operations.ts";
import { RUNNING_COST } from "../api/operation/shares.ts";
import { Refusal } from "../common/errors.ts";
import { calendarFeed } from "../domain/sessions/calendar-feed.ts";
import { senderOf } from "./sender.ts";

export function addCalendarRoutes(server: FastifyInstance, { services, shares }: Operations): void {
  server.get<{ Params: { secret: string } }>("/calendar/:secret.ics", async (request, reply) => {
    // An address gets one feed at a time, since a long one takes seconds to write.
    const feed = await shares.operations.run(`${senderOf(request)} feeds`, RUNNING_COST, () =>
      calendarFeed(services, request.params.secret),
    );
    if (feed === null) throw new Refusal("NOT_FOUND", "This calendar address no longer works. Make a new one.");
    return reply.type("text/calendar; charset=utf-8").header("cache-control", "private, no-cache").send(feed);
  });
}
