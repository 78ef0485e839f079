import { z } from "zod";
import { conflict, messageOf } from "../../common/errors.ts";
import { line, parseInput } from "../../common/input.ts";
import type { Mailer } from "../../domain/core/mailer.ts";
import { noteOutcome } from "../../domain/core/outside-services.ts";
import { recordEvent } from "../../domain/core/record-event.ts";
import { actorOf, playerSender, type Scope } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { inPlayerTransaction, inRequestTransaction } from "../../domain/core/transactions.ts";
import { whereLogin } from "../../domain/players/log-in.ts";
import { isEmailVerified } from "../../domain/players/mailbox.ts";
import { MAIL_BUDGETS } from "./mail-budgets.ts";
import { adviceOnMail, MAIL, testMailOf } from "./mail-status.ts";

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

function requireMailer({ mailer }: Services): Mailer {
  if (!mailer) throw conflict("EMAIL_IS_OFF", "This community sends no e-mail.");
  return mailer;
}

/** Writes to the caller past the queue, so that they learn the outcome. It returns their address. */
export async function sendTestMail(scope: Scope): Promise<string> {
  const [mailer, { id, email }] = [requireMailer(scope), actorOf(scope)];
  await scope.rateLimits.spend(MAIL_BUDGETS.testMailsOfPlayer, playerSender(id));
  await noteOutcome(scope, MAIL, () => mailer.send(testMailOf(scope.settings, email))).catch((error: unknown) => {
    throw conflict("MAIL_FAILED", `${adviceOnMail(error)} The cause: ${messageOf(error)}`);
  });
  return inPlayerTransaction(scope, () => Promise.resolve(email));
}

/** Returns false if the address is verified already. */
export async function requestEmailVerification(scope: Scope): Promise<boolean> {
  requireMailer(scope);
  await scope.rateLimits.spend(MAIL_BUDGETS.verificationsOfPlayer, playerSender(actorOf(scope).id));
  return inPlayerTransaction(scope, async (tx, { id: playerId }) => {
    if (await isEmailVerified(tx, playerId)) return false;
    await recordEvent(tx, scope, "email.verificationRequested", {});
    return true;
  });
}
