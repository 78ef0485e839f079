import type { Client } from "./client.ts";

export const CHANGES = (fields = "type") => `query ($after: String, $types: [String!], $first: Int = 100) {
  changes(after: $after, types: $types, first: $first) { nodes { ${fields} } pageInfo { hasNextPage endCursor } } }`;

export async function endOfLog(client: Client) {
  return (await client.ok("{ changes(last: 1) { pageInfo { endCursor } } }")).pageInfo.endCursor;
}

/** Follows the log from its present end. Each call gives the entries since the last one. */
export async function follow(client: Client, fields = "type", types?: string[]) {
  let after = await endOfLog(client);
  return async (reader = client) => {
    for (const entries = []; ;) {
      const { nodes, pageInfo } = await reader.ok(CHANGES(fields), { after, types });
      entries.push(...(fields === "type" ? nodes.map(({ type }) => type) : nodes));
      after = pageInfo.endCursor;
      if (!pageInfo.hasNextPage) return entries;
    }
  };
}
