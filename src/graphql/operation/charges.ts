import { sumBy } from "es-toolkit";
import { Refusal } from "../../common/errors.ts";
import { MAX_COST } from "./limits.ts";

export interface Charge {
  points: number;
  /** An operation that holds only game moves is charged to a rate budget of its own. */
  budget: "requests" | "moves";
}

export function requireCostAtMost(maxCost: number, cost: number, what: string, advice: string): void {
  if (cost <= maxCost) return;
  throw new Refusal("TOO_COMPLEX", "TOO_COSTLY", `${what} costs ${cost}, and the limit is ${maxCost}. ${advice}`, {
    cost,
    maxCost,
  });
}

/** A batch may cost no more than one operation may. */
export function chargeOfBatch(costs: Charge[]): Charge {
  const points = sumBy(costs, (cost) => cost.points);
  requireCostAtMost(MAX_COST, points, "The batch", "Send fewer operations at a time.");
  return { points, budget: costs.every(({ budget }) => budget === "moves") ? "moves" : "requests" };
}
