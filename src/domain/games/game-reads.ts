import type { z } from "zod";
import { notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import type { Game as GameRow } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { LockMode } from "../core/locks.sql.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Scope } from "../core/scope.ts";
import { lockRow } from "../core/transactions.ts";
import { gameFilter, type GameOrder } from "./game-fields.ts";
import { gameById, pageOfGames } from "./games.loaders.ts";
import { type Game, searchOf, STAND_IN_GAME_ID } from "./games.sql.ts";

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
  return gameById(scope, parseId("Game", id));
}

/** The stand-in for an open night's game counts as unknown here. */
export async function lockGame(tx: Transaction, id: string, mode: LockMode = "KEY SHARE"): Promise<GameRow> {
  const game = await lockRow(tx, "games", parseId("Game", id), mode);
  if (!game || game.id === STAND_IN_GAME_ID) throw notFound("game");
  return game;
}
