import { z } from "zod";
import { badInputs, conflict, forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { filled, line, parseInput, verbatim } from "../../common/input.ts";
import type { Prisma } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { BrokenScenario } from "../../engines/engine.ts";
import { refuseOverQuota, type CreationQuota } from "../core/quotas.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction, lockRow } from "../core/transactions.ts";
import { turnEngine, type Engine } from "./built-in-games.ts";
import { canDeleteScenario, type Scenario } from "./scenario-reads.ts";

const MAX_SCENARIOS = 100;

/** A deleted scenario counts for as long as a match keeps it. */
export const SCENARIOS: CreationQuota = {
  max: 1000,
  what: "scenarios",
  count: (tx, authorId) => tx.scenario.count({ where: { authorId } }),
};

const newScenario = z.strictObject({ name: filled(line(100)), source: verbatim(100_000) });

function checkSource(engine: Engine, source: string): void {
  const rules = turnEngine({ engine });
  try {
    rules.checkSize?.(source);
    rules.parse(source);
  } catch (error) {
    if (!(error instanceof BrokenScenario)) throw error;
    const message = `is broken at ${error.message.replace(/\.$/, "")}`;
    throw badInputs([{ steps: ["source"], message, reason: "BROKEN_SCENARIO" }], { line: error.line });
  }
}

export function createScenario(scope: Scope, engine: Engine, input: z.input<typeof newScenario>): Promise<Scenario> {
  const { name, source } = parseInput(newScenario, input);
  checkSource(engine, source);
  return inPlayerTransaction(
    scope,
    async (tx, { id: authorId }) => {
      if ((await tx.scenario.count({ where: { authorId, isRetired: false } })) >= MAX_SCENARIOS) {
        throw conflict("LIMIT_REACHED", `You have uploaded ${MAX_SCENARIOS} scenarios. Delete one first.`);
      }
      await refuseOverQuota(tx, SCENARIOS, authorId);
      const scenario = await tx.scenario.create({
        data: { engine, name, source, authorId, isBuiltIn: false, createdAt: scope.clock() },
      });
      await recordEvent(tx, scope, "scenario.created", { scenarioId: scenario.id });
      return scenario;
    },
    "NO KEY UPDATE",
  );
}

export function deleteScenario(scope: Scope, id: string): Promise<number> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const scenario = await lockRow(tx, "scenarios", parseId("Scenario", id), "UPDATE");
    if (!scenario || scenario.isRetired) throw notFound("scenario");
    if (scenario.isBuiltIn) throw conflict("BUILT_IN", "A built-in scenario cannot be deleted.");
    if (!canDeleteScenario(actor, scenario))
      throw forbidden("NOT_AUTHOR", "Only the scenario's author or an admin may delete it.");
    await recordEvent(tx, scope, "scenario.deleted", { scenarioId: scenario.id });
    await retireScenarios(tx, { id: scenario.id });
    return scenario.id;
  });
}

/**
 * Keeps new matches from using these scenarios. One that has matches is hidden and kept, so that those still replay.
 */
export async function retireScenarios(tx: Transaction, where: Prisma.ScenarioWhereInput): Promise<void> {
  await tx.scenario.updateMany({ where, data: { isRetired: true } });
  await tx.scenario.deleteMany({ where: { isRetired: true, matches: { none: {} } } });
}
