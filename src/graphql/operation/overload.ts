import { Refusal } from "../../common/errors.ts";

const MAX_OPERATIONS = 1000;
/** This limits the summed cost of the running operations, since cost is a fair measure of their memory. */
const MAX_POINTS = 2_000_000;

export function overloaded(): Refusal {
  return new Refusal("UNAVAILABLE", "OVERLOADED", "The server is overloaded, and did nothing. Try again shortly.", {
    retryAfterSeconds: 1,
  });
}

/** Counts the running operations, and refuses new ones at once when there are too many. */
export class OverloadGuard {
  operations = 0;
  private points = 0;

  async run<Result>(points: number, work: () => Promise<Result>): Promise<Result> {
    if (this.operations >= MAX_OPERATIONS || this.points + points > MAX_POINTS) throw overloaded();
    this.operations++;
    this.points += points;
    try {
      return await work();
    } finally {
      this.operations--;
      this.points -= points;
    }
  }
}
