import "reflect-metadata";
import type { GraphQLSchema } from "graphql";
import { createParameterDecorator, type ClassType } from "type-graphql";
import { z } from "zod";
import { PlayerType } from "./api/players/player.type.ts";
import { SessionType } from "./api/sessions/session.type.ts";
import { createGuildhall as createApp } from "./app/create-guildhall.ts";
import { BUILT_IN_FEATURES } from "./app/features.ts";
import { addedFeatures } from "./app/library/added-features.ts";
import { pluginScopeOf } from "./app/library/plugin-scope.ts";
import type { Guildhall, GuildhallOptions } from "./app/library/types.ts";
import { badInput as refuseInput } from "./common/errors.ts";
import { parseId as parseAnyId } from "./common/id.ts";
import { filled, line, parseInput } from "./common/input.ts";
import type { Context } from "./graphql/context.ts";
import { Secret as SecretField } from "./graphql/decorators.ts";
import { Public as PublicField } from "./graphql/guard.ts";
import { NodeInterface } from "./graphql/node.type.ts";
import { createSchema as buildSchema } from "./graphql/schema.ts";

// This is all that the package exports.

export type * from "./app/library/types.ts";

/** Opens and migrates the database, and returns a server that has yet to start. */
export async function createGuildhall(options: GuildhallOptions = {}): Promise<Guildhall> {
  const app = await createApp({ settings: options.settings, features: addedFeatures(options) });
  return { setupCode: app.setupCode, start: () => app.start(), stop: () => app.stop() };
}

/** Builds the schema, for code generators and snapshots. It needs no database. */
export function createSchema(options: Pick<GuildhallOptions, "resolvers" | "plugins"> = {}): GraphQLSchema {
  return buildSchema([...BUILT_IN_FEATURES, ...addedFeatures(options)]);
}

/** Opens a root field to guests. */
export function Public(): MethodDecorator {
  return PublicField();
}

/** Keeps a reply that holds this field from being stored under an `Idempotency-Key`. */
export function Secret(): MethodDecorator & PropertyDecorator {
  return SecretField();
}

/** Gives a resolver's parameter the request's `Scope`. */
export function PluginScope(): ParameterDecorator {
  return createParameterDecorator<Context>(({ context }) => pluginScopeOf(context.scope)) as ParameterDecorator;
}

/** A plug-in may return these, add fields to the first two, and implement the last. */
export const types: Record<"Player" | "Session" | "Node", ClassType> = {
  Player: PlayerType,
  Session: SessionType,
  Node: NodeInterface,
};

/** Reads an id, or a node id of this type. A malformed one gives an id that no row has. */
export function parseId(type: string, id: string): number {
  return parseAnyId(type, id);
}

/** Tidies a line of a user's text. It refuses one that is blank or too long, or that cannot be stored. */
export function parseLine(field: string, text: string, maxLength: number): string {
  return parseInput(z.object({ [field]: filled(line(maxLength)) }), { [field]: text })[field] as string;
}

/** Makes the error to throw for a value. `problem` follows the field's name, as in "must be from 1 to 8". */
export function badInput(field: string, problem: string): Error {
  return refuseInput(field, problem);
}
