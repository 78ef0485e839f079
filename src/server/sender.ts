import type { FastifyRequest } from "fastify";
import { addressSender } from "../domain/core/scope.ts";
import { clientOf } from "./client.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** Limits count this request against this player or address, once a route has determined it. */
    sender: string | null;
  }
}

export function senderOf(request: FastifyRequest): string {
  return request.sender ?? addressSender(clientOf(request).address);
}
