import type { Transaction } from "../../db/database.ts";
import { revokeTokens } from "../players/tokens.ts";

/** Ends every secret that stands for the player, except the password. */
export async function revokeAccess(tx: Transaction, playerId: number): Promise<void> {
  await revokeTokens(tx, { playerId });
  await tx.calendar.deleteMany({ where: { playerId } });
  await tx.passwordReset.deleteMany({ where: { playerId } });
}
