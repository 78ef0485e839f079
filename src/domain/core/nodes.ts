import { badInput } from "../../common/errors.ts";
import { readNodeId } from "../../common/id.ts";
import { MAX_FILTER_IDS } from "./filters.ts";
import type { Scope } from "./scope.ts";
import { perApp, type Services } from "./services.ts";

/** This is a row of any type. GraphQL tells the types apart by `__typename`. */
export interface Node {
  __typename: string;
  id: number;
}

export const nodeRulesOf = perApp(
  ({ features }) => new Map(features.flatMap(({ nodes = {} }) => Object.entries(nodes))),
);

export function isPublicNode(services: Services, nodeId: string): boolean {
  const key = readNodeId(nodeId);
  return (key && nodeRulesOf(services).get(key.type)?.isPublic) ?? false;
}

export async function findNode(scope: Scope, nodeId: string): Promise<Node | null> {
  const key = readNodeId(nodeId);
  const row = key && (await nodeRulesOf(scope).get(key.type)?.find(scope, key.id));
  return row ? { ...row, __typename: key.type } : null;
}

export function findNodes(scope: Scope, nodeIds: string[]): Promise<(Node | null)[]> {
  if (nodeIds.length > MAX_FILTER_IDS) throw badInput("nodeIds", `must have at most ${MAX_FILTER_IDS} items`);
  return Promise.all(nodeIds.map((nodeId) => findNode(scope, nodeId)));
}
