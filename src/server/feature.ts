import type { ApolloServerPlugin } from "@apollo/server";
import type { FastifyInstance } from "fastify";
import type { Context } from "../graphql/context.ts";
import type { Operations } from "../graphql/operation/operations.ts";
import type { SchemaFeature } from "../graphql/schema.ts";

/** Declares all that one feature adds to the app. `app/features.ts` lists them. */
export interface Feature extends SchemaFeature {
  routes?(server: FastifyInstance, operations: Operations): void;
  /** These see every request over HTTP. */
  apolloPlugins?: ApolloServerPlugin<Context>[];
}
