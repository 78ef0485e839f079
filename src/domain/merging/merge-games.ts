import { compact, uniq } from "es-toolkit";
import { badInput, conflict } from "../../common/errors.ts";
import type { Game } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { LockMode } from "../core/locks.sql.ts";
import { recordEvent } from "../core/record-event.ts";
import { requireAdmin, type Scope } from "../core/scope.ts";
import { inAdminTransaction, inSteps } from "../core/transactions.ts";
import { filledFacts, foreignIdOf, gameColumns, MAX_GENRES } from "../games/game-fields.ts";
import { lockGameToChange } from "../games/game-reads.ts";
import { ID_ALIAS, NAME_ALIAS } from "../games/games.sql.ts";
import { moveSomePlays } from "../plays/move-plays.ts";

async function lockPair(
  tx: Transaction,
  keepId: string,
  dropId: string,
  mode: LockMode,
): Promise<Record<"kept" | "dropped", Game>> {
  const dropped = await lockGameToChange(tx, dropId, mode);
  const kept = await lockGameToChange(tx, keepId, mode);
  if (kept.id === dropped.id) throw badInput("dropId", "must be another game than the one to keep");
  if (dropped.engine !== null)
    throw conflict("BUILT_IN", "A built-in game cannot be dropped. Keep it, and drop the other.");
  return { kept, dropped };
}

/** Call it once the dropped game is deleted. The kept one's identity stays where a third game has the new one. */
async function takeFacts(tx: Transaction, kept: Game, dropped: Game): Promise<Game> {
  if (kept.engine !== null) return kept;
  const columns = gameColumns(filledFacts(kept, dropped), foreignIdOf(kept) ?? foreignIdOf(dropped));
  const isTaken = (await tx.game.count({ where: { identity: columns.identity } })) > 0;
  const genreIds = uniq([...kept.genreIds, ...dropped.genreIds]).slice(0, MAX_GENRES);
  return tx.game.update({
    where: { id: kept.id },
    data: { ...columns, genreIds, identity: isTaken ? kept.identity : columns.identity },
  });
}

/**
 * The plays move first, in short transactions, since a game may have very many. If that is cut short, both games are
 * whole, and merging again finishes it. The features then move what else they hold of the dropped game.
 */
export async function mergeGames(scope: Scope, keepId: string, dropId: string): Promise<Game> {
  await inSteps(scope, async (tx, actor) => {
    requireAdmin(actor);
    const { kept, dropped } = await lockPair(tx, keepId, dropId, "KEY SHARE");
    return moveSomePlays(tx, scope, dropped.id, kept.id);
  });
  return inAdminTransaction(scope, async (tx) => {
    const { kept, dropped } = await lockPair(tx, keepId, dropId, "UPDATE");
    await recordEvent(tx, scope, "game.merged", { kept, dropped });
    // Without these keys, the next import would bring the dropped game back.
    const formerName = dropped.nameSearch !== kept.nameSearch && NAME_ALIAS + dropped.nameSearch;
    const keys = uniq(compact([dropped.identity, dropped.importKey, kept.identity, ID_ALIAS + dropped.id, formerName]));
    await tx.gameAlias.updateMany({ where: { gameId: dropped.id }, data: { gameId: kept.id } });
    await tx.gameAlias.createMany({ data: keys.map((key) => ({ key, gameId: kept.id })), skipDuplicates: true });
    await tx.game.delete({ where: { id: dropped.id } });
    const after = await takeFacts(tx, kept, dropped);
    await recordEvent(tx, scope, "game.changed", { before: kept, after });
    return after;
  });
}
