import type { FastifyInstance } from "fastify";
import { Refusal } from "../common/errors.ts";
import type { Services } from "../domain/core/scope.ts";
import { calendarFeed } from "../domain/sessions/calendar-feed.ts";

export function addCalendarRoutes(server: FastifyInstance, services: Services): void {
  server.get<{ Params: { secret: string } }>("/calendar/:secret.ics", async (request, reply) => {
    const feed = await calendarFeed(services, request.params.secret);
    if (feed === null) throw new Refusal("NOT_FOUND", "This calendar address no longer works. Make a new one.");
    return reply.type("text/calendar; charset=utf-8").header("cache-control", "private, no-cache").send(feed);
  });
}
