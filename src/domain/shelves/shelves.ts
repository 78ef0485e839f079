import { compact, partition, union } from "es-toolkit";
import { conflict } from "../../common/errors.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { pageSizeOf } from "../core/pages.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { type Game, listGames, lockGame } from "../games/game-reads.ts";
import { gameById } from "../games/games.loaders.ts";
import { viewerCanSee } from "../sessions/session-access.ts";
import { viewerCanOpenTable } from "../tables/table-reads.ts";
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
  return (await viewerCanSee(scope, session))
    ? suggestionsBySessionId(scope, { sessionId: session.id, limit, isForTable: false })
    : [];
}

const TABLE_IDEAS = 12;

/** The games that those seated own and want come first, then the caller's own, and then the others' rest. */
export async function tableIdeasFor(scope: Scope, session: Session): Promise<Game[]> {
  if (!(await viewerCanOpenTable(scope, session))) return [];
  const filter = { ownerId: String(actorOf(scope).id), isExpansion: false };
  const [suggestions, own] = await Promise.all([
    suggestionsBySessionId(scope, { sessionId: session.id, limit: TABLE_IDEAS, isForTable: true }),
    listGames(scope, { first: TABLE_IDEAS, filter, orderBy: "NATURAL" }),
  ]);
  const [wanted, rest] = partition(suggestions, ({ wantedByIds }) => wantedByIds.length > 0);
  const ids = union(
    [...wanted.map(({ gameId }) => gameId), ...own.nodes.map(({ id }) => id)],
    rest.map(({ gameId }) => gameId),
  );
  return compact(await Promise.all(ids.map((id) => gameById(scope, id))));
}
