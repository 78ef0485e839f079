import type { z } from "zod";
import { conflict, forbidden } from "../../common/errors.ts";
import { type Nullable, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import { onViolation } from "../../db/failures.ts";
import type { Game } from "../../db/generated/client.ts";
import { defined } from "../../db/sql.ts";
import { act } from "../core/act.ts";
import type { Player } from "../core/player.ts";
import { isOwnerOrAdmin, type Scope } from "../core/scope.ts";
import { gameColumns, gameFields, hasForeignId } from "./game-fields.ts";
import { lockGame } from "./game-reads.ts";
import { genreIdsOf } from "./genres.ts";

const gameChanges = gameFields.partial();

const refuseConflict = onViolation({
  games_identity_key: () => conflict("A game with that name, developer and year exists already.", "name"),
  sessions_gameId_fkey: () => conflict("This game has sessions, so it cannot be deleted."),
});

export function canEditGame(player: Player, game: Pick<Game, "creatorId">): boolean {
  return isOwnerOrAdmin(player, game.creatorId);
}

async function lockEditableGame(tx: Transaction, actor: Player, id: string): Promise<Game> {
  const game = await lockGame(tx, id, "UPDATE");
  if (!canEditGame(actor, game)) throw forbidden("Only the player who added this game, or an admin, may change it.");
  return game;
}

export function createGame(scope: Scope, input: z.input<typeof gameFields>): Promise<Game> {
  const { genres, ...facts } = parseInput(gameFields, input);
  const columns = gameColumns(facts);
  return act(scope, async (tx, actor) => {
    const data = { ...columns, genreIds: await genreIdsOf(tx, genres), creatorId: actor.id, createdAt: scope.clock() };
    return tx.game.create({ data }).catch(refuseConflict);
  });
}

export function updateGame(scope: Scope, id: string, input: Nullable<z.input<typeof gameChanges>>): Promise<Game> {
  const { genres, ...changes } = defined(parseInput(gameChanges, input));
  return act(scope, async (tx, actor) => {
    const game = await lockEditableGame(tx, actor, id);
    const genreIds = genres ? await genreIdsOf(tx, genres) : game.genreIds;
    if (changes.name && changes.name !== game.name)
      for (const hook of scope.hooks.gameRenamed) await hook(tx, game, scope);
    const { identity, ...columns } = gameColumns({ ...game, ...changes });
    const data = { ...columns, genreIds, identity: hasForeignId(game) ? game.identity : identity };
    return tx.game.update({ where: { id: game.id }, data }).catch(refuseConflict);
  });
}

export function deleteGame(scope: Scope, id: string): Promise<number> {
  return act(scope, async (tx, actor) => {
    const game = await lockEditableGame(tx, actor, id);
    if (game.engine !== null) throw conflict("A built-in game cannot be deleted.");
    await tx.game.delete({ where: { id: game.id } }).catch(refuseConflict);
    return game.id;
  });
}
