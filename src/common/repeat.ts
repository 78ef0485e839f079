/**
 * Runs `work` now and again `interval` ms after each run, or at once if it returns true for "there
 * is more". The returned function stops it, and waits for a run in progress.
 */
export function repeat(
  interval: number,
  work: () => Promise<unknown>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let running: Promise<void>;
  const run = (): void => {
    running = work()
      .catch(onError)
      .then((hasMore) => {
        timer = setTimeout(run, hasMore === true ? 0 : interval).unref();
      });
  };
  run();
  return async () => {
    await running;
    clearTimeout(timer);
  };
}
