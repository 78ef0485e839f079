import type { Transaction } from "../../db/transaction.ts";
import { revokeResetCodes } from "../players/passwords.ts";
import { revokeTokens } from "../players/tokens.ts";

/** Revokes the player's tokens, calendar address and reset codes. The password stays. */
export async function revokeAccess(tx: Transaction, playerId: number): Promise<void> {
  await revokeTokens(tx, { playerId });
  await tx.calendar.deleteMany({ where: { playerId } });
  await revokeResetCodes(tx, playerId);
}
