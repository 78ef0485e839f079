export const MAX_INT = 2_147_483_647;

/** These types implement `Node`. Clients store node ids, so a name here must never change. */
export const NODE_TYPES = [
  "Player",
  "Game",
  "Genre",
  "Session",
  "Region",
  "Quest",
  "Match",
  "Scenario",
  "Notification",
  "ScoreEntry",
  "Token",
  "Series",
  "Comment",
  "Poll",
  "Play",
] as const;

export type NodeType = (typeof NODE_TYPES)[number];

const MAX_NODE_ID_LENGTH = 100;

export function readPlainId(text: string): number | null {
  return /^[1-9]\d{0,9}$/.test(text) && Number(text) <= MAX_INT ? Number(text) : null;
}

export function nodeIdOf(type: string, id: number): string {
  return Buffer.from(`${type}:${id}`).toString("base64url");
}

export function readNodeId(nodeId: string): { type: NodeType; id: number } | null {
  if (nodeId.length > MAX_NODE_ID_LENGTH) return null;
  const [name, digits = ""] = Buffer.from(nodeId, "base64url").toString().split(":");
  const type = NODE_TYPES.find((known) => known === name);
  const id = readPlainId(digits);
  // Decoding skips stray characters, so only the exact spelling is accepted.
  return type && id !== null && nodeIdOf(type, id) === nodeId ? { type, id } : null;
}

/** Reads an id or a node id. No row has the id 0, so a malformed id, or one of another type, acts as an unknown one. */
export function parseId(type: NodeType, text: string): number {
  const plain = readPlainId(text);
  if (plain !== null) return plain;
  const node = readNodeId(text);
  return node?.type === type ? node.id : 0;
}
