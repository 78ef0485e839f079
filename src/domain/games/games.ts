import type { z } from "zod";
import { conflict, forbidden } from "../../common/errors.ts";
import { type Nullable, parseInput, withoutUndefined } from "../../common/input.ts";
import { onViolation } from "../../db/failures.ts";
import type { Game } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { type CreationQuota, refuseOverQuota } from "../core/quotas.ts";
import { recordEvent } from "../core/record-event.ts";
import { isOwnerOrAdmin, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { foreignIdOf, gameChanges, gameColumns, gameFields } from "./game-fields.ts";
import { lockGameToChange } from "./game-reads.ts";
import { genreIdsOf } from "./genres.ts";
import { STAND_IN_GAME } from "./stand-in.ts";

/** Imports have a limit of their own. */
export const GAMES: CreationQuota = {
  max: 2000,
  what: "games by hand",
  count: (tx, creatorId) => tx.game.count({ where: { creatorId, importKey: null } }),
};

const refuseConflict = onViolation({
  games_identity_key: () => conflict("DUPLICATE", "A game with that name, developer and year exists already.", "name"),
  sessions_gameId_fkey: () => conflict("IN_USE", "This game has sessions, so it cannot be deleted."),
  tables_gameId_fkey: () => conflict("IN_USE", "This game has tables, so it cannot be deleted."),
  tournaments_gameId_fkey: () => conflict("IN_USE", "This game has tournaments, so it cannot be deleted."),
  league_games_gameId_fkey: () => conflict("IN_USE", "A league counts this game, so it cannot be deleted."),
  plays_gameId_fkey: () => conflict("IN_USE", "This game has plays, so it cannot be deleted."),
  play_expansions_gameId_fkey: () => conflict("IN_USE", "This expansion has plays, so it cannot be deleted."),
  poll_options_gameId_fkey: () => conflict("IN_USE", "A poll offers this game, so it cannot be deleted."),
});

export function canEditGame(player: Player, game: Pick<Game, "id" | "creatorId">): boolean {
  return game.id !== STAND_IN_GAME.id && isOwnerOrAdmin(player, game.creatorId);
}

export async function lockEditableGame(tx: Transaction, actor: Player, id: string): Promise<Game> {
  const game = await lockGameToChange(tx, id);
  if (!canEditGame(actor, game))
    throw forbidden("NOT_AUTHOR", "Only the player who added this game, or an admin, may change it.");
  return game;
}

export function createGame(scope: Scope, input: z.input<typeof gameFields>): Promise<Game> {
  const { genres, ...facts } = parseInput(gameFields, input);
  const columns = gameColumns(facts);
  return inPlayerTransaction(scope, async (tx, actor) => {
    await refuseOverQuota(tx, GAMES, actor.id);
    const genreIds = await genreIdsOf(tx, genres ?? [], actor.id);
    const data = { ...columns, genreIds, creatorId: actor.id, createdAt: scope.clock() };
    const game = await tx.game.create({ data }).catch(refuseConflict);
    await recordEvent(tx, scope, "game.created", { game });
    return game;
  });
}

export function updateGame(scope: Scope, id: string, input: Nullable<z.input<typeof gameChanges>>): Promise<Game> {
  const { genres, ...changes } = withoutUndefined(parseInput(gameChanges, input));
  return inPlayerTransaction(scope, async (tx, actor) => {
    const before = await lockEditableGame(tx, actor, id);
    const genreIds = genres === undefined ? before.genreIds : await genreIdsOf(tx, genres ?? [], actor.id);
    const data = { ...gameColumns({ ...before, ...changes }, foreignIdOf(before)), genreIds };
    const after = await tx.game.update({ where: { id: before.id }, data }).catch(refuseConflict);
    await recordEvent(tx, scope, "game.changed", { before, after });
    return after;
  });
}

export function deleteGame(scope: Scope, id: string): Promise<number> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const game = await lockEditableGame(tx, actor, id);
    if (game.engine !== null) throw conflict("BUILT_IN", "A built-in game cannot be deleted.");
    await recordEvent(tx, scope, "game.deleted", { game });
    await tx.game.delete({ where: { id: game.id } }).catch(refuseConflict);
    return game.id;
  });
}
