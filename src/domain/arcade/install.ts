import { readFile } from "node:fs/promises";
import { packagePath } from "../../common/package.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Services } from "../core/services.ts";
import { gameColumns } from "../games/game-fields.ts";
import { genreIdsOf } from "../games/genres.ts";
import { lockCommunity } from "../players/community.ts";
import { BUILT_IN_GAMES, type BuiltInGame, type Entry, type ShippedScenario } from "./built-in-games.ts";
import { retireScenarios } from "./scenarios.ts";

/** This runs at every start, so that a new game or a changed scenario needs no migration. */
export function installBuiltInGames({ db, clock }: Services): Promise<void> {
  return db.transaction(async (tx) => {
    await lockCommunity(tx);
    for (const [engine, { entry, scenario }] of Object.entries<BuiltInGame>(BUILT_IN_GAMES)) {
      await installGame(tx, engine, entry, clock());
      if (scenario) await installScenario(tx, engine, scenario, clock());
    }
  });
}

async function installGame(tx: Transaction, engine: string, entry: Entry, now: Date): Promise<void> {
  if (await tx.game.findUnique({ where: { engine } })) return;
  const columns = gameColumns({ ...entry, developer: "Guildhall", minPlayers: 1 });
  const genreIds = await genreIdsOf(tx, entry.genres);
  // The engine's key is the identity, since a player may have added a game of the same name.
  await tx.game.create({ data: { ...columns, genreIds, identity: engine, engine, createdAt: now } });
}

async function installScenario(
  tx: Transaction,
  engine: string,
  { name, file }: ShippedScenario,
  now: Date,
): Promise<void> {
  const source = await readFile(packagePath(`src/engines/${file}`), "utf8");
  const current = { engine, isBuiltIn: true, isRetired: false };
  if ((await tx.scenario.count({ where: { ...current, name, source } })) > 0) return;
  await retireScenarios(tx, current);
  await tx.scenario.create({ data: { ...current, name, source, createdAt: now } });
}
