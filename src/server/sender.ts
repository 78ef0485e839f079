import type { FastifyRequest } from "fastify";
import { addressSender } from "../domain/core/scope.ts";
import { networkOf } from "./client.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** The player or the address that limits count this request against, once a route has found that out. */
    sender: string | null;
  }
}

export function senderOf(request: FastifyRequest): string {
  return request.sender ?? addressSender(networkOf(request.ip));
}
