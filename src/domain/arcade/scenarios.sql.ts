import { sql } from "kysely";
import { Prisma, type Scenario as ScenarioRow } from "../../db/generated/client.ts";
import { columnsExcept, kysely, type Query } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import type { Engine } from "./built-in-games.ts";

/** The source is left out, since it is large and seldom needed. */
export type Scenario = Omit<ScenarioRow, "source">;

const selectCurrentScenarios = kysely
  .selectFrom("scenarios")
  .select(columnsExcept(Prisma.ScenarioScalarFieldEnum, ["source"]))
  .where((eb) => eb.not(eb.ref("isRetired")));

/** The built-in scenario comes first. */
export const scenarioList: List<Scenario & { position: number }, Engine> = {
  rows: (engine) =>
    selectCurrentScenarios
      .select((eb) => eb.case().when(eb.ref("isBuiltIn")).then(sql.lit(0)).else(eb.ref("id")).end().as("position"))
      .where("engine", "=", engine),
  order: () => ({ name: "scenarios", direction: "ASC", keys: [["position", "int"]] }),
};

/** A null id selects the built-in scenario. */
export function selectAndLockScenario(engine: Engine, id: number | null): Query<Scenario> {
  return selectCurrentScenarios
    .where("engine", "=", engine)
    .where((eb) => (id === null ? eb.ref("isBuiltIn") : eb("id", "=", id)))
    .forShare();
}
