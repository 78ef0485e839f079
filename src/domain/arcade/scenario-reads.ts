import { LRUCache } from "lru-cache";
import { notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Transaction } from "../../db/database.ts";
import type { Match, Scenario as ScenarioRow } from "../../db/generated/client.ts";
import { sql } from "../../db/sql.ts";
import { alignRows, batched, rowsById } from "../core/batched.ts";
import { paged } from "../core/paged.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isOwnerOrAdmin, perApp, type Scope, type Services } from "../core/scope.ts";
import { type Engine, turnEngine } from "./built-in-games.ts";

/** Without the source, which is large and seldom wanted. */
export type Scenario = Omit<ScenarioRow, "source">;

const SCENARIOS = sql`SELECT id, engine, name, "authorId", "isBuiltIn", "isRetired", "createdAt" FROM scenarios`;
const MAX_CACHED_CHARACTERS = 2_000_000;

export const listScenarios = paged<Scenario & { place: number }, Engine>({
  rows: (engine) => sql`
    SELECT *, CASE WHEN "isBuiltIn" THEN 0 ELSE id END AS place FROM (${SCENARIOS}) listed
    WHERE engine = ${engine} AND NOT "isRetired"`,
  order: () => ({ name: "scenarios", direction: "ASC", keys: [["place", "int"]] }),
});

const scenarioById = batched<number, Scenario | null>(async ({ db }, ids) => {
  const rows = await db.query<Scenario>(sql`${SCENARIOS} WHERE id = ANY(${ids}::int[])`);
  return alignRows(ids, rows, ({ id }) => id);
});

export async function scenarioOfMatch(scope: Scope, { scenarioId }: Match): Promise<Scenario | null> {
  const scenario = scenarioId === null ? null : await scenarioById(scope, scenarioId);
  return scenario?.isRetired && !scenario.isBuiltIn ? null : scenario;
}

const wholeScenarioById = rowsById<ScenarioRow>("scenarios");

export async function visibleSource(scope: Scope, { id, authorId }: Scenario): Promise<string | null> {
  return authorId === actorOf(scope).id ? ((await wholeScenarioById(scope, id))?.source ?? null) : null;
}

export function canDeleteScenario(player: Player, scenario: Scenario): boolean {
  return !scenario.isBuiltIn && isOwnerOrAdmin(player, scenario.authorId);
}

/** The lock keeps it from being deleted under a match that is about to start. No id means the built-in one. */
export async function lockScenario(tx: Transaction, engine: Engine, id: string | null | undefined): Promise<Scenario> {
  const which = typeof id === "string" ? sql`id = ${parseId(id)}` : sql`"isBuiltIn"`;
  const [scenario] = await tx.$queryRaw<Scenario[]>`
    ${SCENARIOS} WHERE engine = ${engine} AND NOT "isRetired" AND ${which} FOR SHARE`;
  if (!scenario) throw notFound("scenario for this game");
  return scenario;
}

/** A source never changes, so this cache cannot be stale. */
const parsedScenarios = perApp(
  () => new LRUCache<number, { parsed: unknown }>({ max: 500, maxSize: MAX_CACHED_CHARACTERS }),
);

/** What a match's engine plays on. */
export async function parsedScenario(tx: Transaction, services: Services, id: number | null): Promise<unknown> {
  if (id === null) return null;
  const cache = parsedScenarios(services);
  const cached = cache.get(id);
  if (cached) return cached.parsed;
  const scenario = await tx.scenario.findUniqueOrThrow({ where: { id } });
  // Another request may have parsed it meanwhile.
  const { parsed } = cache.get(id) ?? { parsed: turnEngine(scenario).parse(scenario.source) };
  cache.set(id, { parsed }, { size: scenario.source.length });
  return parsed;
}
