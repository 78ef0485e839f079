export const MAX_INT = 2_147_483_647;

/** No row has the id 0, so a malformed id behaves exactly like an unknown one. */
export function parseId(id: string): number {
  return /^[1-9]\d{0,9}$/.test(id) && Number(id) <= MAX_INT ? Number(id) : 0;
}
