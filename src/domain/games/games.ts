import type { z } from "zod";
import { conflict, forbidden } from "../../common/errors.ts";
import { type Nullable, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import { onViolation } from "../../db/failures.ts";
import type { Game, Player } from "../../db/generated/client.ts";
import { defined } from "../../db/sql.ts";
import { act } from "../core/act.ts";
import { isOwnerOrAdmin, type Scope } from "../core/scope.ts";
import { gameColumns, gameFields, hasForeignId } from "./game-fields.ts";
import { lockGame } from "./game-reads.ts";
import { ensureGenres } from "./genres.ts";

const gameChanges = gameFields.partial();

const refuseConflict = onViolation({
  games_identity_key: () => conflict("A game with that name, developer and year exists already.", "name"),
  sessions_gameId_fkey: () => conflict("This game has sessions, so it cannot be deleted."),
});

export function canEditGame(player: Player, game: Game): boolean {
  return isOwnerOrAdmin(player, game.creatorId);
}

async function lockEditableGame(tx: Transaction, actor: Player, id: string): Promise<Game> {
  const game = await lockGame(tx, id, "UPDATE");
  if (!canEditGame(actor, game)) throw forbidden("Only the player who added this game, or an admin, may change it.");
  return game;
}

export async function addGenres(tx: Transaction, gameId: number, names: string[]): Promise<void> {
  const genres = await ensureGenres(tx, names);
  await tx.gameGenre.createMany({ data: genres.map(({ id }) => ({ gameId, genreId: id })) });
}

export function createGame(scope: Scope, input: z.input<typeof gameFields>): Promise<Game> {
  const { genres, ...facts } = parseInput(gameFields, input);
  const columns = gameColumns(facts);
  return act(scope, async (tx, actor) => {
    const game = await tx.game
      .create({ data: { ...columns, creatorId: actor.id, createdAt: scope.clock() } })
      .catch(refuseConflict);
    await addGenres(tx, game.id, genres);
    return game;
  });
}

export function updateGame(scope: Scope, id: string, input: Nullable<z.input<typeof gameChanges>>): Promise<Game> {
  const { genres, ...changes } = defined(parseInput(gameChanges, input));
  return act(scope, async (tx, actor) => {
    const game = await lockEditableGame(tx, actor, id);
    if (genres) {
      await tx.gameGenre.deleteMany({ where: { gameId: game.id } });
      await addGenres(tx, game.id, genres);
    }
    if (changes.name && changes.name !== game.name)
      for (const hook of scope.hooks.gameRenamed) await hook(tx, game, scope);
    const { identity, ...columns } = gameColumns({ ...game, ...changes });
    const data = hasForeignId(game) ? columns : { ...columns, identity };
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
