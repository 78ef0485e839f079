import { chunk } from "es-toolkit";
import { conflict } from "../../common/errors.ts";
import { pace } from "../../common/pace.ts";
import type { Transaction } from "../../db/database.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import type { Result } from "../plays/play-fields.ts";
import { refuseTooManyPlays } from "../plays/plays.ts";
import { inTurn, matchWithinLimit, storeWithGames } from "./member-import.ts";
import type { ImportedPlay } from "./plays/imported-plays.ts";
import type { PlaysFileReport } from "./plays/read-plays.ts";
import { readInWorker } from "./read-in-worker.ts";

const BATCH_SIZE = 200;

/** Accounts for every play, as `rows = created + known + skipped + problemCount`. */
export interface PlaysReport extends PlaysFileReport {
  created: number;
  known: number;
  gamesCreated: number;
}

async function newAmong(tx: Transaction, loggedById: number, plays: ImportedPlay[]): Promise<ImportedPlay[]> {
  const stored = await tx.play.findMany({
    where: { loggedById, importKey: { not: null } },
    select: { importKey: true },
  });
  const keys = new Set(stored.map(({ importKey }) => importKey));
  const fresh = plays.filter(({ importKey }) => !keys.has(importKey));
  await refuseTooManyPlays(tx, loggedById, fresh.length);
  return fresh;
}

async function insertPlays(
  tx: Transaction,
  loggedById: number,
  plays: ImportedPlay[],
  gameIds: Map<string, number>,
): Promise<void> {
  const yieldIfDue = pace();
  for (const batch of chunk(plays, BATCH_SIZE)) {
    await yieldIfDue();
    const data = batch.map(({ gameIdentity, results: _results, ...play }) => {
      const gameId = gameIds.get(gameIdentity);
      if (gameId === undefined) throw conflict("The catalogue changed during the import. Try again.");
      return { ...play, gameId, loggedById };
    });
    const stored = await tx.play.createManyAndReturn({ data });
    const resultsByKey = new Map<string | null, Result[]>(batch.map(({ importKey, results }) => [importKey, results]));
    await tx.playResult.createMany({
      data: stored.flatMap(({ importKey, id: playId, gameId, playedAt, month, isPrivate }) =>
        (resultsByKey.get(importKey) ?? []).map((result, position) => {
          return { ...result, position, playId, gameId, playedAt, month, isPrivate };
        }),
      ),
    });
  }
}

/** Adds the caller's history. Its plays are unconfirmed and name no other member, so no event is recorded. */
export function importPlays(
  scope: Scope,
  file: Buffer,
  { dryRun, encoding }: { dryRun?: boolean; encoding?: string },
): Promise<PlaysReport> {
  const player = actorOf(scope);
  const { id, name, username, timeZone } = player;
  return inTurn(scope, async () => {
    const owner = { id, names: [name, username], timeZone, now: scope.clock() };
    const { report, plays, games } = await readInWorker("plays", file, { owner, encoding });
    const matches = await matchWithinLimit(scope, player, games);
    const { created, gamesCreated } = dryRun
      ? { created: (await newAmong(scope.db.client, id, plays)).length, gamesCreated: games.count - matches.known.size }
      : await storeWithGames(scope, games, matches, async (tx, gameIds, stored) => {
          const fresh = await newAmong(tx, id, plays);
          await insertPlays(tx, id, fresh, gameIds);
          return { created: fresh.length, gamesCreated: stored.created };
        });
    return { ...report, created, known: plays.length - created, gamesCreated };
  });
}
