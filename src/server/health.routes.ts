import type { FastifyInstance } from "fastify";
import { isDatabaseReady } from "../domain/core/outage.ts";
import type { Services } from "../domain/core/services.ts";

export function addHealthRoutes(server: FastifyInstance, services: Services): void {
  server.get("/healthz", () => ({ status: "ok" }));
  server.get("/readyz", async (_request, reply) =>
    (await isDatabaseReady(services)) ? { status: "ok" } : reply.code(503).send({ status: "database unavailable" }),
  );
}
