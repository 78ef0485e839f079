import { conflict } from "../../common/errors.ts";
import { queryIn } from "../../db/transaction.ts";
import type { Listeners } from "../core/feature.ts";
import { isAdmin } from "../core/scope.ts";
import { copyMarks } from "./shelves.sql.ts";

export const shelfListeners: Listeners = {
  "game.merged": (tx, { kept, dropped }) => queryIn(tx, copyMarks(dropped.id, kept.id)),
  async "game.deleted"(tx, { game, actor }) {
    if (!isAdmin(actor) && (await tx.shelfItem.count({ where: { gameId: game.id, playerId: { not: actor.id } } })) > 0)
      throw conflict("IN_USE", "Another member has this game on their shelf, so only an admin can delete it.");
  },
};
