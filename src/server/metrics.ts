import type { FastifyInstance } from "fastify";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { Refusal } from "../common/errors.ts";
import { isSameSecret } from "../common/secrets.ts";
import { roundRunnerOf } from "../domain/ballwar/round-runner.ts";
import type { Operations } from "../graphql/operation/operations.ts";
import { EventStream } from "./event-streams/event-stream.ts";
import type { Finished } from "./request-log.ts";
import type { StreamLimits } from "./stream-limits.ts";

/** Serves `/metrics`, and returns the function that counts a request. No label comes from a client. */
export function addMetrics(
  server: FastifyInstance,
  { services, overload }: Operations,
  streams: StreamLimits,
  token: string,
): (request: Finished) => void {
  const register = new Registry();
  const registers = [register];
  collectDefaultMetrics({ register });

  const { pool } = services.db.connection;
  const gauges: [name: string, help: string, read: () => number][] = [
    ["operations_in_progress", "Queries and mutations being worked on", () => overload.operations],
    ["websockets", "Open WebSockets", () => server.websocketServer.clients.size],
    [
      "event_streams",
      "Open streams of server-sent events",
      () => [...streams.all].filter((each) => each instanceof EventStream).length,
    ],
    ["ballwar_rounds", "Rounds that this server runs", () => roundRunnerOf(services).rounds.size],
    ["database_connections", "Open connections in the pool", () => pool.totalCount],
    ["database_waiting", "Statements waiting for a connection", () => pool.waitingCount],
  ];
  for (const [name, help, read] of gauges) {
    const gauge: Gauge = new Gauge({ name: `guildhall_${name}`, help, registers, collect: () => gauge.set(read()) });
  }
  const durations = new Histogram({
    name: "guildhall_request_duration_seconds",
    help: "Time to answer a request",
    labelNames: ["route", "status"],
    buckets: [0.002, 0.01, 0.05, 0.25, 1, 5, 30],
    registers,
  });
  const errors = new Counter({
    name: "guildhall_errors_total",
    help: "Failed operations",
    labelNames: ["code"],
    registers,
  });

  server.get("/metrics", async ({ headers }, reply) => {
    if (!isSameSecret(headers.authorization ?? "", `Bearer ${token}`)) {
      throw new Refusal(
        "UNAUTHENTICATED",
        "BAD_TOKEN",
        "Send GUILDHALL_METRICS_TOKEN as `Authorization: Bearer <token>`.",
      );
    }
    return reply.type(register.contentType).send(await register.metrics());
  });

  return ({ route, status, durationMs, code }) => {
    durations.observe({ route, status }, durationMs / 1000);
    if (code !== undefined) errors.inc({ code });
  };
}
