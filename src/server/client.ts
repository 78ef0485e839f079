import type { IncomingMessage } from "node:http";
import { isIPv4 } from "node:net";
import type { FastifyRequest } from "fastify";
import ipaddr from "ipaddr.js";
import { tokenHashOf, type Client } from "../graphql/context.ts";
import type { Reporter } from "../graphql/operation/format-error.ts";
import { lastPlayerOf } from "./known-browsers.ts";

declare module "fastify" {
  interface FastifyRequest {
    client: Client | null;
  }
}

// These run for every request, so they parse nothing.
const LOOPBACK_URL = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;
const LOOPBACK_PEER = /^((::ffff:)?127\.|::1$)/;
const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|.*-(real|client|connecting)-ip)$/;

/**
 * A foreign page can reach a loopback server under a name of its own, and a proxy on this machine connects from
 * loopback too. nginx adds no header unless it is told to, but then speaks HTTP/1.0.
 */
function isLocal({ socket, headers, httpVersion }: IncomingMessage): boolean {
  return (
    LOOPBACK_PEER.test(socket.remoteAddress ?? "") &&
    LOOPBACK_URL.test(`http://${headers.host}`) &&
    (headers.origin === undefined || LOOPBACK_URL.test(headers.origin)) &&
    httpVersion !== "1.0" &&
    !Object.keys(headers).some((name) => PROXY_HEADER.test(name))
  );
}

function readClient(request: FastifyRequest): Client {
  const network = networkOf(request.ip);
  const lastPlayerId = lastPlayerOf(request);
  return {
    tokenHash: tokenHashOf(request.headers.authorization),
    network,
    lastPlayerId,
    address: lastPlayerId === null ? network : `${network} browser of ${lastPlayerId}`,
    origin: `${request.protocol}://${request.host}`,
    isLocal: isLocal(request.raw),
  };
}

export function clientOf(request: FastifyRequest): Client {
  return (request.client ??= readClient(request));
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
