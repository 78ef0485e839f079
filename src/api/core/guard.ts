import { defaultFieldResolver, type GraphQLFieldResolver, type GraphQLSchema } from "graphql";
import { Extensions } from "type-graphql";
import { forbidden } from "../../common/errors.ts";
import { badToken, notSignedIn } from "../../domain/core/scope.ts";
import { type Context, renewScope } from "./context.ts";

type Resolve = GraphQLFieldResolver<unknown, Context>;

/** Opens a root field to guests. It must lead to nothing private, since only root fields are guarded. */
export function Public(): MethodDecorator {
  return Extensions({ isPublic: true });
}

export function refuseBadToken(context: Context): void {
  if (context.hasBadToken) throw badToken();
}

export function requireCaller(context: Context): void {
  refuseBadToken(context);
  if (!context.caller) throw notSignedIn();
}

export function refuseReadOnly({ caller }: Context): void {
  if (caller?.token?.isReadOnly) throw forbidden("This token is read-only.");
}

function beginMutation(context: Context): void {
  refuseReadOnly(context);
  renewScope(context, context.caller);
}

function preceded(resolve: Resolve, check: (context: Context) => void): Resolve {
  return (source, args, context, info) => {
    check(context);
    return resolve(source, args, context, info);
  };
}

/** Wraps root fields alone: a global middleware would tax every field of every row. */
export function guardRootFields(schema: GraphQLSchema): void {
  for (const root of [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()]) {
    for (const field of Object.values(root?.getFields() ?? {})) {
      let resolve: Resolve = field.resolve ?? defaultFieldResolver;
      if (root === schema.getMutationType()) resolve = preceded(resolve, beginMutation);
      field.resolve = resolve;
      if (field.extensions.isPublic === true) continue;
      // `watch` checks the token for each update, and a second look at the caller would keep results from being shared.
      if (field.subscribe) field.subscribe = preceded(field.subscribe, requireCaller);
      else field.resolve = preceded(resolve, requireCaller);
    }
  }
}
