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
import { gameById, pageOfGames } from "./games.loaders.ts";
import { searchOf, selectGamesById, type Game } from "./games.sql.ts";
import { gameOrStandIn } from "./stand-in.ts";

export type { Game };

export function listGames(
  scope: Scope,
  args: PageArgs & { filter?: z.input<typeof gameFilter> | null; orderBy: GameOrder },
): Promise<Page<Game>> {
  const { isBuiltIn, search: words, ownerId, wantedById, ...fields } = parseInput(gameFilter, args.filter ?? {});
  const rest = { isBuiltIn, words, ownerId, wantedById };
  return pageOfGames(scope, { search: searchOf(fields), rest, orderBy: args.orderBy }, args);
}

export function findGame(scope: Scope, id: string): Promise<Game | null> {
  return gameOrStandIn(scope, parseId("Game", id));
}

export async function gameNameIn(tx: Transaction, { gameId }: { gameId: number | null }): Promise<string | null> {
  return gameId === null ? null : ((await queryIn(tx, selectGamesById({ ids: [gameId] })))[0]?.name ?? null);
}

export async function gameNameOf(scope: Scope, { gameId }: { gameId: number | null }): Promise<string | null> {
  return (await gameById(scope, gameId))?.name ?? null;
}

export async function lockGame(tx: Transaction, id: string, mode: LockMode = "KEY SHARE"): Promise<GameRow> {
  const game = await lockRow(tx, "games", parseId("Game", id), mode);
  if (!game) throw notFound("game");
  return game;
}
