import { xor } from "es-toolkit";
import { assertInterfaceType, defaultTypeResolver, type GraphQLSchema } from "graphql";
import { buildSchemaSync, getMetadataStorage, type ClassType, type NonEmptyArray, type PubSub } from "type-graphql";
import { SetupError } from "../common/errors.ts";
import type { DomainFeature } from "../domain/core/feature.ts";
import { noteCommits } from "./commits.ts";
import { authChecker, guardRootFields } from "./guard.ts";
import { recordMutations } from "./idempotency/record-mutations.ts";
import { setNotificationKinds } from "./notification-kind.ts";
import { makeListsPausable } from "./pace-lists.ts";

/** This is the part of a `Feature` that makes the schema. */
export interface SchemaFeature extends DomainFeature {
  resolvers?: ClassType[];
  /** Does to the built schema what TypeGraphQL has no option for. */
  adjustSchema?(schema: GraphQLSchema): void;
}

export function createSchema(features: SchemaFeature[]): GraphQLSchema {
  // TypeGraphQL remembers each type's fields, so one schema's added fields would appear in the next.
  for (const type of getMetadataStorage().objectTypes) delete type.fields;
  setNotificationKinds(features.flatMap(({ notificationKinds = [] }) => notificationKinds));
  const schema = buildSchemaSync({
    resolvers: features.flatMap(({ resolvers = [] }) => resolvers) as NonEmptyArray<ClassType>,
    authChecker,
    // TypeGraphQL requires a PubSub, but every subscription here supplies its own stream.
    pubSub: {} as PubSub,
  });
  describeRoots(schema);
  for (const feature of features) feature.adjustSchema?.(schema);
  requireNodeRules(schema, features);
  // TypeGraphQL tells an interface's types apart by class, and rows are plain objects.
  Object.assign(schema.getType("Node") ?? {}, { resolveType: defaultTypeResolver });
  makeListsPausable(schema);
  recordMutations(schema);
  noteCommits(schema);
  guardRootFields(schema);
  return schema;
}

/** TypeGraphQL has no option to describe the root types. */
function describeRoots(schema: GraphQLSchema): void {
  const descriptions = {
    Query: "Reads. Each needs a token unless it is marked Public. An id that is unknown or hidden gives null.",
    Mutation: "Changes, each all or nothing. Each needs a token unless it is marked Public.",
    Subscription:
      "Live updates, over a WebSocket or as server-sent events. Each needs a token, and ends when the token does.",
  };
  for (const [name, description] of Object.entries(descriptions))
    Object.assign(schema.getType(name) ?? {}, { description });
}

function requireNodeRules(schema: GraphQLSchema, features: SchemaFeature[]): void {
  const implementing = schema.getPossibleTypes(assertInterfaceType(schema.getType("Node"))).map(({ name }) => name);
  const [odd] = xor(
    implementing,
    features.flatMap(({ nodes = {} }) => Object.keys(nodes)),
  );
  if (odd) throw new SetupError(`${odd} must both implement Node and be declared in \`nodes\`.`);
}
