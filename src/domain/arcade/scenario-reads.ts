import { LRUCache } from "lru-cache";
import { notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isOwnerOrAdmin, type Scope } from "../core/scope.ts";
import { perApp, type Services } from "../core/services.ts";
import { scenarioById, scenarioSourceById } from "./arcade.loaders.ts";
import { turnEngine, type Engine } from "./built-in-games.ts";
import { selectAndLockScenario, type Scenario } from "./scenarios.sql.ts";

export type { Scenario };

const MAX_CACHED_CHARACTERS = 2_000_000;

/** A deleted upload is kept for the matches that were played on it, and is shown to no one. */
export async function visibleScenario(scope: Scope, id: number | null): Promise<Scenario | null> {
  const scenario = await scenarioById(scope, id);
  return scenario?.isRetired && !scenario.isBuiltIn ? null : scenario;
}

export async function visibleSource(scope: Scope, { id, authorId }: Scenario): Promise<string | null> {
  return authorId === actorOf(scope).id ? ((await scenarioSourceById(scope, id))?.source ?? null) : null;
}

export function canDeleteScenario(player: Player, scenario: Scenario): boolean {
  return !scenario.isBuiltIn && isOwnerOrAdmin(player, scenario.authorId);
}

/** The lock keeps the scenario from being deleted while a match starts. Without an id, it locks the built-in one. */
export async function lockScenario(tx: Transaction, engine: Engine, id: string | null | undefined): Promise<Scenario> {
  const [scenario] = await queryIn(
    tx,
    selectAndLockScenario(engine, typeof id === "string" ? parseId("Scenario", id) : null),
  );
  if (!scenario) throw notFound("scenario for this game");
  return scenario;
}

/** A source never changes, so this cache cannot be stale. */
const parsedScenarios = perApp(
  () => new LRUCache<number, { parsed: unknown }>({ max: 500, maxSize: MAX_CACHED_CHARACTERS }),
);

/** Returns the scenario in the form that its engine plays. */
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
