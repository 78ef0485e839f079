/** Estimates the length of a value's JSON without writing it. `sizeOfText` measures each string. */
export function jsonSize(value: unknown, sizeOfText: (text: string) => number): number {
  if (typeof value === "string") return sizeOfText(value) + 2;
  if (typeof value !== "object" || value === null) return 1;
  let size = 1;
  if (Array.isArray(value)) for (const item of value) size += jsonSize(item, sizeOfText) + 1;
  else for (const key in value) size += key.length + jsonSize((value as Record<string, unknown>)[key], sizeOfText) + 4;
  return size;
}
