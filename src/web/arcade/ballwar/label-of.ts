/** Turns an enum's value into a word, such as "Wander" for WANDER. */
export function labelOf(value: string): string {
  return value.charAt(0) + value.slice(1).toLowerCase();
}
