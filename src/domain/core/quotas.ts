import { conflict } from "../../common/errors.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { lockQuotasOf } from "./locks.sql.ts";

/** Limits how many of a kind of thing one member has created. It lies far above real use, and admins have none. */
export interface CreationQuota {
  max: number;
  /** A refusal calls the things by this name, in the plural. */
  what: string;
  count: (tx: Transaction, playerId: number, now: Date) => Promise<number>;
}

/** Call this before creating the things. One player's checks take turns, so that two requests cannot both get the last. */
export async function refuseOverQuota(
  tx: Transaction,
  quota: CreationQuota,
  playerId: number,
  adding = 1,
  now = new Date(),
): Promise<void> {
  await queryIn(tx, lockQuotasOf(playerId));
  if ((await quota.count(tx, playerId, now)) + adding <= quota.max) return;
  if ((await tx.player.count({ where: { id: playerId, role: "ADMIN" } })) > 0) return;
  throw conflict(
    "QUOTA_REACHED",
    `A member can create at most ${quota.max.toLocaleString("en")} ${quota.what}. Ask an admin for help.`,
  );
}
