import { isNil, mapValues } from "es-toolkit";
import {
  getNullableType,
  isListType,
  isNonNullType,
  isObjectType,
  type GraphQLObjectType,
  type GraphQLOutputType,
} from "graphql";
import { conflict } from "../../common/errors.ts";
import { nodeIdOf } from "../../common/id.ts";
import { findNode } from "../../domain/core/nodes.ts";
import type { Scope } from "../../domain/core/scope.ts";

type Fields = Record<string, unknown>;

export function isNodeType(type: GraphQLObjectType): boolean {
  return type.getInterfaces().some(({ name }) => name === "Node");
}

/** Replaces each row in a mutation's result with its node id, so that no row's contents are stored. */
export function toReferences(declared: GraphQLOutputType, value: unknown): unknown {
  const type = getNullableType(declared);
  if (isNil(value)) return null;
  if (isListType(type)) return (value as unknown[]).map((item) => toReferences(type.ofType, item));
  if (!isObjectType(type)) return value;
  if (isNodeType(type)) return nodeIdOf(type.name, (value as { id: number }).id);
  return mapValues(type.getFields(), (field) => toReferences(field.type, (value as Fields)[field.name]));
}

/** Rebuilds a result from the rows as they are now, and as the caller may see them. */
export async function fromReferences(scope: Scope, declared: GraphQLOutputType, stored: unknown): Promise<unknown> {
  const type = getNullableType(declared);
  if (stored === null) return null;
  if (isListType(type))
    return Promise.all((stored as unknown[]).map((item) => fromReferences(scope, type.ofType, item)));
  if (!isObjectType(type)) return stored;
  if (isNodeType(type)) {
    const node = await findNode(scope, stored as string);
    if (node || !isNonNullType(declared)) return node;
    throw conflict(
      "ALREADY_DONE",
      "An earlier request with this Idempotency-Key did this. What it returned is now gone or hidden.",
    );
  }
  const result: Fields = {};
  for (const field of Object.values(type.getFields()))
    result[field.name] = await fromReferences(scope, field.type, (stored as Fields)[field.name]);
  return result;
}
