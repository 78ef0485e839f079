import type { FastifyRequest } from "fastify";
import { API_BUDGETS } from "../domain/core/rate-limits.ts";
import { actorOf, playerSender, type Scope } from "../domain/core/scope.ts";
import type { Services } from "../domain/core/services.ts";
import { createContext, identifyCaller } from "../graphql/context.ts";
import { refuseReadOnly, requireMember } from "../graphql/guard.ts";
import { clientOf } from "./client.ts";

/** A route costs this many rate limit points. A small query costs 500. */
const ROUTE_COST = 25_000;

/** Returns the scope of the player who sent a request to a plain HTTP route. A guest is refused. */
export async function routeScope(services: Services, request: FastifyRequest): Promise<Scope> {
  const context = createContext(services, clientOf(request));
  await identifyCaller(context);
  requireMember(context);
  const actor = actorOf(context.scope);
  // A read-only token is what a bot gets, and a backup holds every password's hash.
  refuseReadOnly(context);
  await services.rateLimits.spend(API_BUDGETS.requests, playerSender(actor.id), ROUTE_COST);
  return context.scope;
}
