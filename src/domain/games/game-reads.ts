import { compact } from "es-toolkit";
import type { z } from "zod";
import { notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import type { Game as GameRow } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { LockMode } from "../core/locks.sql.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Scope } from "../core/scope.ts";
import { lockRow } from "../core/transactions.ts";
import { gameFilter, type GameOrder } from "./game-fields.ts";
import { gameById, heirByGameId, lookAlikesByGameId, pageOfGames } from "./games.loaders.ts";
import { searchOf, selectGamesById, selectHeirs, type Game } from "./games.sql.ts";
import { gameOrStandIn } from "./stand-in.ts";
import { exactSearch, forgivingSearch, type WordSearch } from "./word-search.ts";

export type { Game };

/** The id of a game that was merged away stands for the one that was kept. */
function withHeirs(scope: Scope, ids: number[]): Promise<number[]> {
  return Promise.all(ids.map(async (id) => (await heirByGameId(scope, id))?.gameId ?? id));
}

/** A search that finds nothing as it was typed is tried again, more forgivingly. */
export async function listGames(
  scope: Scope,
  args: PageArgs & { filter?: z.input<typeof gameFilter> | null; orderBy: GameOrder },
): Promise<Page<Game>> {
  const { ids, name, developer, genres, players, search: typed, ...rest } = parseInput(gameFilter, args.filter ?? {});
  const search = searchOf({ ids: ids && (await withHeirs(scope, ids)), name, developer, genres, players });
  const pageOf = (words: WordSearch | null): Promise<Page<Game>> =>
    pageOfGames(scope, { search, rest: { ...rest, words }, orderBy: args.orderBy }, args);
  const page = await pageOf(typed ? exactSearch(typed) : null);
  return !typed || page.nodes.length > 0 || (await page.count()) > 0 ? page : pageOf(forgivingSearch(typed));
}

export async function findGame(scope: Scope, given: string): Promise<Game | null> {
  const id = parseId("Game", given);
  return (await gameOrStandIn(scope, id)) ?? gameById(scope, (await heirByGameId(scope, id))?.gameId ?? null);
}

export async function gamesByIds(scope: Scope, ids: number[]): Promise<Game[]> {
  return compact(await Promise.all(ids.map((id) => gameById(scope, id))));
}

export async function lookAlikesOf(scope: Scope, { id }: Game): Promise<Game[]> {
  return gamesByIds(scope, (await lookAlikesByGameId(scope, id))?.otherIds ?? []);
}

export async function gameNameIn(tx: Transaction, { gameId }: { gameId: number | null }): Promise<string | null> {
  return gameId === null ? null : ((await queryIn(tx, selectGamesById({ ids: [gameId] })))[0]?.name ?? null);
}

export async function gameNameOf(scope: Scope, { gameId }: { gameId: number | null }): Promise<string | null> {
  return (await gameById(scope, gameId))?.name ?? null;
}

export async function lockGameToChange(tx: Transaction, id: string, mode: LockMode = "UPDATE"): Promise<GameRow> {
  const game = await lockRow(tx, "games", parseId("Game", id), mode);
  if (!game) throw notFound("game");
  return game;
}

/** Locks a game that something is to refer to. It may have been merged while a form was open. */
export async function lockGame(tx: Transaction, given: string): Promise<GameRow> {
  const id = parseId("Game", given);
  const game = await lockRow(tx, "games", id, "KEY SHARE");
  if (game) return game;
  const [heir] = await queryIn(tx, selectHeirs([id]));
  return lockGameToChange(tx, String(heir?.gameId ?? id), "KEY SHARE");
}
