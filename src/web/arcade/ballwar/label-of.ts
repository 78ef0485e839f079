/** An enum's value as a word: "Wander" for WANDER. */
export function labelOf(value: string): string {
  return value.charAt(0) + value.slice(1).toLowerCase();
}
