import { difference } from "es-toolkit";
import { z } from "zod";
import { badInput, conflict } from "../../common/errors.ts";
import { parseInput } from "../../common/input.ts";
import { recordEvent } from "../../domain/core/record-event.ts";
import { actorOf, badToken, type Scope } from "../../domain/core/scope.ts";
import { notificationKindsOf } from "../../domain/core/services.ts";
import { inPlayerTransaction, lockRow } from "../../domain/core/transactions.ts";
import { readAccount, type Account } from "../../domain/players/account-overview.ts";
import { endpoint, newSubscription } from "./push-fields.ts";
import { isPushService } from "./push-services.ts";

export const MAX_DEVICES = 20;

/**
 * A browser has one endpoint, so adding it again moves it to this login. `origin` is the address at which the caller
 * reached this server.
 */
export function addPushSubscription(
  scope: Scope,
  origin: string,
  input: z.input<typeof newSubscription>,
): Promise<boolean> {
  if (!scope.settings.push) throw conflict("PUSH_IS_OFF", "This community sends no pushes.");
  const subscription = parseInput(newSubscription, input);
  if (!isPushService(scope.settings, subscription.endpoint))
    throw badInput("endpoint", "must be an https address of a browser's push service", "UNKNOWN_PUSH_SERVICE");
  const site = new URL(origin).hostname;
  return inPlayerTransaction(
    scope,
    async (tx, { id: playerId }) => {
      const token = await lockRow(tx, "tokens", scope.caller?.token?.id, "KEY SHARE");
      if (!token) throw badToken();
      const data = { ...subscription, playerId, tokenId: token.id, site, confirmedAt: scope.clock() };
      await tx.pushSubscription.upsert({ where: { endpoint: data.endpoint }, create: data, update: data });
      const surplus = await tx.pushSubscription.findMany({
        where: { playerId },
        orderBy: [{ confirmedAt: "desc" }, { id: "desc" }],
        skip: MAX_DEVICES,
      });
      await tx.pushSubscription.deleteMany({ where: { id: { in: surplus.map(({ id }) => id) } } });
      await recordEvent(tx, scope, "push.changed", {});
      return true;
    },
    "NO KEY UPDATE",
  );
}

/** Returns whether the caller had it. */
export function removePushSubscription(scope: Scope, input: { endpoint: string }): Promise<boolean> {
  const where = parseInput(z.strictObject({ endpoint }), input);
  return inPlayerTransaction(scope, async (tx, { id: playerId }) => {
    const { count } = await tx.pushSubscription.deleteMany({ where: { ...where, playerId } });
    if (count > 0) await recordEvent(tx, scope, "push.changed", {});
    return count > 0;
  });
}

export async function pushKinds(scope: Scope): Promise<string[]> {
  const choice = await scope.db.client.pushChoice.findUnique({ where: { playerId: actorOf(scope).id } });
  return difference([...notificationKindsOf(scope).keys()], choice?.mutedKinds ?? []);
}

export function setPushKinds(scope: Scope, kinds: string[]): Promise<Account> {
  const mutedKinds = difference([...notificationKindsOf(scope).keys()], kinds);
  return inPlayerTransaction(scope, async (tx, { id: playerId }) => {
    await tx.pushChoice.upsert({ where: { playerId }, create: { playerId, mutedKinds }, update: { mutedKinds } });
    await recordEvent(tx, scope, "push.changed", {});
    return readAccount(tx, scope, playerId);
  });
}
