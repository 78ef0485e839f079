import { isNotNil, uniq } from "es-toolkit";
import { badInput, conflict } from "../../common/errors.ts";
import { parseId, UNKNOWN_ID } from "../../common/id.ts";
import type { Game } from "../../db/generated/client.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inAdminTransaction } from "../core/transactions.ts";
import { lockGame } from "./game-reads.ts";

/** The features move what they hold of the dropped game. The kept one's facts stay as they are. */
export function mergeGames(scope: Scope, keepId: string, dropId: string): Promise<Game> {
  if (parseId("Game", keepId) === parseId("Game", dropId) && parseId("Game", keepId) !== UNKNOWN_ID)
    throw badInput("dropId", "must be another game than the one to keep");
  return inAdminTransaction(scope, async (tx) => {
    const dropped = await lockGame(tx, dropId, "UPDATE");
    const kept = await lockGame(tx, keepId);
    if (dropped.engine !== null)
      throw conflict("BUILT_IN", "A built-in game cannot be dropped. Keep it, and drop the other.");
    await recordEvent(tx, scope, "game.merged", { kept, dropped });
    // Without these keys, the next import would bring the dropped game back.
    await tx.gameAlias.updateMany({ where: { gameId: dropped.id }, data: { gameId: kept.id } });
    const keys = uniq([dropped.identity, dropped.importKey].filter(isNotNil));
    await tx.gameAlias.createMany({ data: keys.map((key) => ({ key, gameId: kept.id })), skipDuplicates: true });
    await tx.game.delete({ where: { id: dropped.id } });
    return kept;
  });
}
