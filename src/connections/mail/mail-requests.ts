import { z } from "zod";
import { conflict } from "../../common/errors.ts";
import { line, parseInput } from "../../common/input.ts";
import { recordEvent } from "../../domain/core/record-event.ts";
import { actorOf, playerSender, type Scope } from "../../domain/core/scope.ts";
import { inPlayerTransaction, inRequestTransaction } from "../../domain/core/transactions.ts";
import { whereLogin } from "../../domain/players/log-in.ts";
import { isEmailVerified } from "../../domain/players/mailbox.ts";
import { MAIL_BUDGETS } from "./mail-budgets.ts";

const resetRequest = z.strictObject({ login: line(254) });

/** An unknown login stores a job too, which sends nothing, so that the reply takes as long either way. */
export async function requestPasswordReset(scope: Scope, input: z.input<typeof resetRequest>): Promise<boolean> {
  const { login } = parseInput(resetRequest, input);
  await scope.rateLimits.spend(MAIL_BUDGETS.resetsFromAddress, scope.address);
  await inRequestTransaction(scope, async (tx) => {
    const player = await tx.player.findUnique({ where: whereLogin(login), select: { id: true } });
    await recordEvent(tx, scope, "passwordReset.requested", { playerId: player?.id ?? null });
  });
  return true;
}

/** Returns false if the address is verified already. */
export async function requestEmailVerification(scope: Scope): Promise<boolean> {
  if (!scope.mailer) throw conflict("EMAIL_IS_OFF", "This community sends no e-mail.");
  await scope.rateLimits.spend(MAIL_BUDGETS.verificationsOfPlayer, playerSender(actorOf(scope).id));
  return inPlayerTransaction(scope, async (tx, { id: playerId }) => {
    if (await isEmailVerified(tx, playerId)) return false;
    await recordEvent(tx, scope, "email.verificationRequested", {});
    return true;
  });
}
