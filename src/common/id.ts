export const MAX_INT = 2_147_483_647;

const MAX_NODE_ID_LENGTH = 100;

export function readPlainId(text: string): number | null {
  return /^[1-9]\d{0,9}$/.test(text) && Number(text) <= MAX_INT ? Number(text) : null;
}

export function nodeIdOf(type: string, id: number): string {
  return Buffer.from(`${type}:${id}`).toString("base64url");
}

export function readNodeId(nodeId: string): { type: string; id: number } | null {
  if (nodeId.length > MAX_NODE_ID_LENGTH) return null;
  const [type, digits = ""] = Buffer.from(nodeId, "base64url").toString().split(":");
  const id = readPlainId(digits);
  // Decoding skips stray characters, so only the exact spelling is accepted.
  return type && id !== null && nodeIdOf(type, id) === nodeId ? { type, id } : null;
}

/** No row has this id, so a malformed id, or one of another type, is refused or ignored just as an unknown one is. */
export const UNKNOWN_ID = 0;

/** Reads an id, or a node id of this type. */
export function parseId(type: string, text: string): number {
  const plain = readPlainId(text);
  if (plain !== null) return plain;
  const node = readNodeId(text);
  return node?.type === type ? node.id : UNKNOWN_ID;
}

/** Reads the id of a thing that is no `Node`. */
export function parsePlainId(text: string): number {
  return readPlainId(text) ?? UNKNOWN_ID;
}
