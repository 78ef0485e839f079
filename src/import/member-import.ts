import { chunk, Semaphore } from "es-toolkit";
import { Refusal } from "../common/errors.ts";
import { actorOf, type Scope } from "../domain/core/scope.ts";
import { perApp } from "../domain/core/services.ts";
import { inPlayerTransaction } from "../domain/core/transactions.ts";
import { refuseTooManyGenres } from "../domain/games/genres.ts";
import type { PackedGames } from "./imported-games.ts";
import { MAX_GAMES_OF_MEMBER } from "./limits.ts";
import type { Matches } from "./match-games.ts";
import { unpack } from "./packed.ts";
import { idsOfGames, storeGames, type Stored } from "./store-games.ts";

// A member's shelf and their plays both add the games that the catalogue lacks. Both are stored in short transactions,
// so that no file holds up other members. An import that is cut short is finished by sending its file again.

const BATCH_SIZE = 500;

const turnsOf = perApp(() => new Semaphore(1));

/** Members' imports take turns, so that many at once cost no more memory than one. */
export async function inTurn<Result>(scope: Scope, work: () => Promise<Result>): Promise<Result> {
  const turns = turnsOf(scope);
  await turns.acquire();
  return work().finally(() => turns.release());
}

/** A file of plays may give a game no more than its name, so any later import may complete what members have brought. */
async function keepCompletable({ db }: Scope, { incomplete }: Matches): Promise<void> {
  const ofMembers = new Set<number>();
  for (const ids of chunk([...incomplete.values()], BATCH_SIZE)) {
    const where = { id: { in: ids }, creatorId: { not: null }, importKey: { not: null } };
    for (const { id } of await db.client.game.findMany({ where, select: { id: true } })) ofMembers.add(id);
  }
  for (const [identity, id] of incomplete) if (!ofMembers.has(id)) incomplete.delete(identity);
}

async function genresToStore(games: PackedGames, { known, leftOut, incomplete }: Matches): Promise<string[]> {
  const names = new Set<string>();
  for await (const batch of unpack(games)) {
    const stored = batch.filter(
      ({ identity }) => !(known.has(identity) || leftOut.has(identity)) || incomplete.has(identity),
    );
    for (const name of stored.flatMap(({ genres }) => genres)) names.add(name);
  }
  return [...names];
}

/** Refuses a file whose missing games the member may not add. */
export async function limitToMember(scope: Scope, games: PackedGames, matches: Matches): Promise<void> {
  const creatorId = actorOf(scope).id;
  await keepCompletable(scope, matches);
  const genres = await genresToStore(games, matches);
  await scope.db.transaction((tx) => refuseTooManyGenres(tx, genres, creatorId));
  const missing = matches.countMissing(games);
  const left =
    MAX_GAMES_OF_MEMBER - (await scope.db.client.game.count({ where: { creatorId, importKey: { not: null } } }));
  if (missing <= Math.max(left, 0)) return;
  const limit = `A member's imports may add ${MAX_GAMES_OF_MEMBER} games to the catalogue, and this would add ${missing} where ${left} are left.`;
  throw new Refusal("TOO_COMPLEX", "TOO_MANY_NEW_GAMES", `${limit} Ask an admin to import the games first.`);
}

/** Adds the missing games, and returns each game's id by its identity in the file. */
export async function storeGamesOfMember(
  scope: Scope,
  games: PackedGames,
  { known, leftOut, incomplete, newAliases }: Matches,
): Promise<Stored & { gameIds: Map<string, number> }> {
  const changes = { known, leftOut, incomplete, newAliases, creatorId: actorOf(scope).id };
  const stored = await storeGames((work) => inPlayerTransaction(scope, work), scope, games, changes);
  return { ...stored, gameIds: await idsOfGames(scope.db, games, known) };
}
