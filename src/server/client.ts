import { isIPv4 } from "node:net";
import type { FastifyRequest } from "fastify";
import ipaddr from "ipaddr.js";
import { type Client, tokenHashOf } from "../api/core/context.ts";
import type { Reporter } from "../api/operation/format-error.ts";

declare module "fastify" {
  interface FastifyRequest {
    client: Client | null;
  }
}

export function clientOf(request: FastifyRequest): Client {
  return (request.client ??= {
    tokenHash: tokenHashOf(request.headers.authorization),
    address: networkOf(request.ip),
    origin: `${request.protocol}://${request.host}`,
  });
}

export function reporterOf({ id: requestId, log }: FastifyRequest): Reporter {
  return { requestId, logBug: (error) => log.error({ requestId, err: error }, "internal error") };
}

/**
 * Returns what limits count as one address. It drops a port that a proxy added, and treats an IPv6 /64 as one
 * subscriber.
 */
export function networkOf(forwarded = ""): string {
  const ip = forwarded.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  if (isIPv4(ip)) return ip;
  if (!ipaddr.IPv6.isValid(ip)) return "unknown";
  const address = ipaddr.process(ip);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(":") : address.toString();
}
