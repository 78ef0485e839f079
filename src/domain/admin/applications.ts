import type { Transaction } from "../../db/transaction.ts";
import type { Listeners, NotificationKind } from "../core/feature.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { notify } from "../notifications/notify.ts";

export const APPLICATION: NotificationKind<{ name: string }> = {
  name: "APPLICATION",
  description: "For admins: someone asks to join.",
  isMailedByDefault: true,
  fallbackLink: { path: "/admin", label: "Answer them" },
  word: ({ name }) => `${name} asks to join.`,
};

/** A letter of its own goes by mail, whatever the reader has chosen. */
export const APPROVED: NotificationKind<{ clubName: string }> = {
  name: "APPROVED",
  description: "An admin has let them join.",
  fallbackLink: { path: "/", label: "See what is on" },
  word: ({ clubName }) => `Welcome to ${clubName}. An admin has approved your account.`,
};

export async function adminIdsIn(tx: Transaction): Promise<number[]> {
  const admins = await tx.player.findMany({ where: { role: "ADMIN", isSuspended: false }, select: { id: true } });
  return admins.map(({ id }) => id);
}

export const applicationListeners: Listeners = {
  async "player.signedUp"(tx, { player: { id, name, awaitsApproval } }, services) {
    if (!awaitsApproval) return;
    await notify(tx, services, await adminIdsIn(tx), {
      kind: APPLICATION,
      values: { name },
      subject: null,
      namedId: id,
      reachesBlockers: true,
    });
  },
  "player.approved": (tx, { player }, services) =>
    notify(tx, services, [player.id], { kind: APPROVED, values: { clubName: services.settings.name }, subject: null }),
};

/** Lock the player's row before calling this. */
export async function approve(tx: Transaction, services: Services, before: Player): Promise<Player> {
  if (!before.awaitsApproval) return before;
  const player = await tx.player.update({ where: { id: before.id }, data: { awaitsApproval: false } });
  await recordEvent(tx, services, "player.approved", { player });
  return player;
}
