import { defaultFieldResolver, type GraphQLFieldResolver, type GraphQLSchema } from "graphql";
import { Extensions, type AuthChecker } from "type-graphql";
import { forbidden } from "../common/errors.ts";
import { actorOf, badToken, notSignedIn, refuseApplicant, requireAdmin, type Caller } from "../domain/core/scope.ts";
import type { Role } from "../domain/players/player-reads.ts";
import { renewScope, type Context } from "./context.ts";

type Resolve = GraphQLFieldResolver<unknown, Context>;

/** Opens a root field to guests. Whatever it leads to is open too, unless it has `@Authorized`. */
export function Public(): MethodDecorator {
  return Extensions({ isPublic: true });
}

/** Opens a root field to someone who awaits approval. It must lead only to what is their own. */
export function OwnAccount(): MethodDecorator {
  return Extensions({ isOwnAccount: true });
}

export function refuseBadToken(context: Context): void {
  if (context.hasBadToken) throw badToken();
}

function requireCaller(context: Context): void {
  refuseBadToken(context);
  if (!context.caller) throw notSignedIn();
}

export function requireMember(context: Context): void {
  requireCaller(context);
  refuseApplicant((context.caller as Caller).player);
}

export function refuseReadOnly({ caller }: Context): void {
  if (caller?.token?.isReadOnly) throw forbidden("READ_ONLY_TOKEN", "This token is read-only.");
}

/** Serves `@Authorized()` and `@Authorized("ADMIN")`. It throws rather than returning false, to keep our error codes. */
export const authChecker: AuthChecker<Context, Role> = ({ context }, roles) => {
  // In the result of `logIn`, the scope has a caller although the request had no valid token.
  if (!context.scope.caller) refuseBadToken(context);
  const actor = actorOf(context.scope);
  refuseApplicant(actor);
  if (roles.length > 0 && !roles.includes(actor.role)) requireAdmin(actor);
  return true;
};

function beginMutation(context: Context): void {
  refuseReadOnly(context);
  renewScope(context, context.caller);
}

function checkedBy(resolve: Resolve, check: (context: Context) => void): Resolve {
  return (source, args, context, info) => {
    check(context);
    return resolve(source, args, context, info);
  };
}

/**
 * Closes every root field that is not `@Public()`. `authChecker` never sees a field without
 * a decorator, and a global middleware would make every field of every row asynchronous.
 */
export function guardRootFields(schema: GraphQLSchema): void {
  for (const root of [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()]) {
    for (const field of Object.values(root?.getFields() ?? {})) {
      let resolve: Resolve = field.resolve ?? defaultFieldResolver;
      if (root === schema.getMutationType()) resolve = checkedBy(resolve, beginMutation);
      field.resolve = resolve;
      if (field.extensions.isPublic === true) continue;
      const check = field.extensions.isOwnAccount === true ? requireCaller : requireMember;
      // A subscription is checked once here, and `watch` checks its token for each update. Reading the caller in
      // `resolve` would keep subscribers from sharing results.
      if (field.subscribe) field.subscribe = checkedBy(field.subscribe, check);
      else field.resolve = checkedBy(resolve, check);
    }
  }
}
