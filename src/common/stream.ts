/**
 * A generator's `return` waits until the generator next yields, which for a quiet stream is never.
 * This one calls `interrupt` first, which must wake the generator and let it end.
 */
export function interruptible<Item>(
  generator: AsyncGenerator<Item, void>,
  interrupt: () => void,
): AsyncIterableIterator<Item> {
  return {
    next: () => generator.next(),
    return() {
      interrupt();
      return generator.return();
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
