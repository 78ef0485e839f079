/** Runs `work` now and then `interval` ms after each run ends. The returned stop waits for a run in progress. */
export function repeat(
  interval: number,
  work: () => Promise<void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let running: Promise<void>;
  const run = (): void => {
    running = work()
      .catch(onError)
      .then(() => {
        timer = setTimeout(run, interval).unref();
      });
  };
  run();
  return async () => {
    await running;
    clearTimeout(timer);
  };
}
