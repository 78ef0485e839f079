import fastifyCors from "@fastify/cors";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { forbidden } from "../common/errors.ts";
import type { Settings } from "../domain/core/services.ts";

/** A reply with these may be read by any page, and kept by any cache for a minute. */
export const OPEN_TO_ALL = {
  "access-control-allow-origin": "*",
  "cache-control": "public, max-age=60",
  vary: "authorization",
};

const SCHEDULE_ROUTES = /^\/(graphql|calendar\.ics)\/?(\?|$)/;
const PREFLIGHT_SECONDS = 7200;

/** Some clients add headers to every GET, so that even one for the schedule has a preflight. */
function mayBeForSchedule({ url, headers }: FastifyRequest): boolean {
  return (
    SCHEDULE_ROUTES.test(url) &&
    headers["access-control-request-method"] === "GET" &&
    !/authorization/i.test(headers["access-control-request-headers"] ?? "")
  );
}

export async function addCors(server: FastifyInstance, origins: string[], settings: Settings): Promise<void> {
  server.addHook("onRequest", (request, reply, done) => {
    const { origin } = request.headers;
    if (request.method !== "OPTIONS" || origin === undefined || origins.includes("*") || origins.includes(origin))
      return done();
    if (!settings.hasPublicSchedule || !mayBeForSchedule(request))
      return done(
        forbidden(
          "FOREIGN_ORIGIN",
          "A page of another origin may do that only if the origin is in GUILDHALL_CORS_ORIGINS.",
        ),
      );
    // The wildcard for headers never covers `Authorization`.
    const allowed = {
      "access-control-allow-origin": "*",
      "access-control-allow-headers": "*",
      "access-control-max-age": PREFLIGHT_SECONDS,
    };
    void reply.code(204).headers(allowed).send();
  });
  if (origins.length === 0) return;
  await server.register(fastifyCors, {
    origin: origins.includes("*") ? "*" : origins,
    methods: ["GET", "HEAD", "POST", "PUT"],
    maxAge: PREFLIGHT_SECONDS,
    exposedHeaders: ["x-request-id", "retry-after"],
  });
}
