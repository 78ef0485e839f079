import { conflict } from "../../common/errors.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { pageSizeOf } from "../core/pages.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockGame, type Game } from "../games/game-reads.ts";
import { viewerCanSee } from "../sessions/session-access.ts";
import { shelfItemByPlayerAndGame, suggestionsBySessionId } from "./shelves.loaders.ts";
import type { Mark, Suggestion } from "./shelves.sql.ts";

export type { Suggestion };

const MAX_ON_SHELF = 10_000;

/** Call it after adding to a shelf, with its player locked, or beforehand with the number to add. */
export async function refuseOverfullShelf(tx: Transaction, playerId: number, adding = 0): Promise<void> {
  if ((await tx.shelfItem.count({ where: { playerId } })) + adding > MAX_ON_SHELF)
    throw conflict("LIMIT_REACHED", `A player can mark at most ${MAX_ON_SHELF} games as owned or wanted.`);
}

/** A mark that is left out stays as it is. */
export function setShelf(scope: Scope, gameId: string, marks: Partial<Record<Mark, boolean | null>>): Promise<Game> {
  async function change(tx: Transaction, { id: playerId }: { id: number }): Promise<Game> {
    const game = await lockGame(tx, gameId);
    const item = { playerId, gameId: game.id };
    const before = await tx.shelfItem.findFirst({ where: item });
    const [owns, wants] = [marks.owns ?? before?.owns ?? false, marks.wants ?? before?.wants ?? false];
    await tx.shelfItem.deleteMany({ where: item });
    if (owns || wants) await tx.shelfItem.createMany({ data: { ...item, owns, wants } });
    if (!before) await refuseOverfullShelf(tx, playerId);
    await recordEvent(tx, scope, "shelf.changed", { gameId: game.id, owns, wants });
    return game;
  }
  return inPlayerTransaction(scope, change, "NO KEY UPDATE");
}

export async function viewerMarked(scope: Scope, game: Game, mark: Mark): Promise<boolean> {
  return (await shelfItemByPlayerAndGame(scope, { playerId: actorOf(scope).id, gameId: game.id }))?.[mark] ?? false;
}

/** An invite code alone shows none. */
export async function suggestionsFor(scope: Scope, session: Session, first: number | null): Promise<Suggestion[]> {
  const limit = pageSizeOf({ first });
  return (await viewerCanSee(scope, session)) ? suggestionsBySessionId(scope, { sessionId: session.id, limit }) : [];
}
