import type { FastifyRequest } from "fastify";
import { createContext, identifyCaller } from "../api/core/context.ts";
import { refuseReadOnly, requireCaller } from "../api/core/guard.ts";
import { actorOf, playerSender, requireAdmin, type Scope } from "../domain/core/scope.ts";
import type { Services } from "../domain/core/services.ts";
import { clientOf } from "./client.ts";

/** In rate limit points, of which a small query costs 500. */
const ROUTE_COST = 25_000;

/** The scope of the admin who sent a request to a plain route. Anyone else is refused, and so is a read-only token. */
export async function adminScope(services: Services, request: FastifyRequest): Promise<Scope> {
  const context = createContext(services, clientOf(request));
  await identifyCaller(context);
  requireCaller(context);
  const actor = actorOf(context.scope);
  requireAdmin(actor);
  // Such a token is what one gives to a bot, and a backup holds every password's hash.
  refuseReadOnly(context);
  await services.rateLimits.spend("requests", playerSender(actor.id), ROUTE_COST);
  return context.scope;
}
