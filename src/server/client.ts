import type { FastifyRequest } from "fastify";
import ipaddr from "ipaddr.js";
import type { Client } from "../api/core/context.ts";
import type { Reporter } from "../api/operation/format-error.ts";

export function clientOf(request: FastifyRequest): Client {
  return {
    authorization: request.headers.authorization,
    address: networkOf(request.ip),
    origin: `${request.protocol}://${request.host}`,
  };
}

export function reporterOf({ id: requestId, log }: FastifyRequest): Reporter {
  return { requestId, logBug: (error) => log.error({ requestId, err: error }, "internal error") };
}

/** One IPv6 subscriber has a whole /64, so limits count that as one address. */
function networkOf(ip: string | undefined): string {
  if (!ip?.includes(":") || !ipaddr.isValid(ip)) return ip ?? "unknown";
  const address = ipaddr.process(ip);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(":") : address.toString();
}
