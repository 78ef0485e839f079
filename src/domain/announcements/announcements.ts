import { isEqual, isNil } from "es-toolkit";
import { z } from "zod";
import { badInput, forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { filled, line, paragraphs, parseInput, withoutUndefined, type Nullable } from "../../common/input.ts";
import type { Announcement } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { RemovableContent } from "../core/feature.ts";
import type { Player } from "../core/player.ts";
import { refuseOverQuota, type CreationQuota } from "../core/quotas.ts";
import { budgetsOf } from "../core/rate-limits.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, playerSender, requireAdmin, type Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction, lockRow } from "../core/transactions.ts";
import { lockManagedSeries } from "../series/series-access.ts";
import { lockManagedSession } from "../sessions/session-locks.ts";
import { canManageAnnouncement, refuseTwoAddressees, type AddresseeArgs } from "./announcement-reads.ts";
import { announcementVisibility } from "./announcements.loaders.ts";
import { countReaders, type Addressee, type Reach } from "./announcements.sql.ts";

export const ANNOUNCEMENTS: CreationQuota = {
  max: 2000,
  what: "announcements",
  count: (tx, authorId) => tx.announcement.count({ where: { authorId } }),
};

export const ANNOUNCEMENT_BUDGETS = budgetsOf({
  announcementsOfPlayer: { points: 20, seconds: 3600, isShared: true, what: "announcements" },
});

const announcementFields = z.strictObject({
  title: filled(line(120)),
  text: filled(paragraphs(5000)),
  pinnedUntil: z.date().nullish(),
});

export const announcementChanges = announcementFields.partial();

export const newAnnouncement = announcementFields.extend({
  sessionId: z.string().nullish(),
  seriesId: z.string().nullish(),
});

function checkPin(pinnedUntil: Date | null | undefined, now: Date): void {
  if (pinnedUntil && pinnedUntil <= now) throw badInput("pinnedUntil", "must not be in the past", "IN_THE_PAST");
}

async function lockAddressee(
  tx: Transaction,
  actor: Player,
  { sessionId, seriesId }: AddresseeArgs,
): Promise<Addressee> {
  refuseTwoAddressees({ sessionId, seriesId });
  if (isNil(sessionId) && isNil(seriesId)) requireAdmin(actor);
  return {
    sessionId: isNil(sessionId) ? null : (await lockManagedSession(tx, actor, sessionId)).id,
    seriesId: isNil(seriesId) ? null : (await lockManagedSeries(tx, actor, seriesId)).series.id,
  };
}

/** Counts those whom an announcement of the caller's would reach. */
export async function reachOf(scope: Scope, args: AddresseeArgs): Promise<Reach & { isSentToDiscord: boolean }> {
  const { db, mailer, settings, clock } = scope;
  const to = await inPlayerTransaction(scope, (tx, actor) => lockAddressee(tx, actor, args));
  const ways = { mail: mailer !== null, push: settings.push !== null };
  const [reach] = await db.query(countReaders(to, actorOf(scope).id, clock(), ways), { isPrepared: false });
  return {
    ...(reach as Reach),
    isSentToDiscord: isForWholeClub(to) && (settings.discordApp ?? settings.discordWebhookUrl) !== null,
  };
}

export function isForWholeClub({ sessionId, seriesId }: Addressee): boolean {
  return sessionId === null && seriesId === null;
}

export async function postAnnouncement(scope: Scope, input: z.input<typeof newAnnouncement>): Promise<Announcement> {
  const { title, text, pinnedUntil = null, ...args } = parseInput(newAnnouncement, input);
  checkPin(pinnedUntil, scope.clock());
  await scope.rateLimits.spend(ANNOUNCEMENT_BUDGETS.announcementsOfPlayer, playerSender(actorOf(scope).id));
  return inPlayerTransaction(scope, async (tx, actor) => {
    const to = await lockAddressee(tx, actor, args);
    await refuseOverQuota(tx, ANNOUNCEMENTS, actor.id);
    const data = { ...to, title, text, pinnedUntil, authorId: actor.id, createdAt: scope.clock() };
    const announcement = await tx.announcement.create({ data });
    await recordEvent(tx, scope, "announcement.posted", { announcement });
    return announcement;
  });
}

async function lockManagedAnnouncement(tx: Transaction, actor: Player, id: string): Promise<Announcement> {
  const announcement = await lockRow(tx, "announcements", parseId("Announcement", id), "NO KEY UPDATE");
  if (!announcement || !(await announcementVisibility.holdsIn(tx, announcement.id, actor)))
    throw notFound("announcement");
  const { session, series } = await tx.announcement.findUniqueOrThrow({
    where: { id: announcement.id },
    select: { session: true, series: true },
  });
  if (!canManageAnnouncement(actor, session ?? series))
    throw forbidden("NOT_HOST", "Only those who may write to its readers may change an announcement.");
  return announcement;
}

export function updateAnnouncement(
  scope: Scope,
  id: string,
  input: Nullable<z.input<typeof announcementChanges>>,
): Promise<Announcement> {
  const data = withoutUndefined(parseInput(announcementChanges, input));
  return inPlayerTransaction(scope, async (tx, actor) => {
    const before = await lockManagedAnnouncement(tx, actor, id);
    if (!isEqual(data.pinnedUntil, before.pinnedUntil)) checkPin(data.pinnedUntil, scope.clock());
    const announcement = await tx.announcement.update({ where: { id: before.id }, data });
    await recordEvent(tx, scope, "announcement.changed", { announcement });
    return announcement;
  });
}

async function remove(tx: Transaction, services: Services, announcement: Announcement): Promise<number> {
  await recordEvent(tx, services, "announcement.deleted", { announcement });
  await tx.announcement.deleteMany({ where: { id: announcement.id } });
  return announcement.id;
}

export function deleteAnnouncement(scope: Scope, id: string): Promise<number> {
  return inPlayerTransaction(scope, async (tx, actor) =>
    remove(tx, scope, await lockManagedAnnouncement(tx, actor, id)),
  );
}

export const POSTED_ANNOUNCEMENTS: RemovableContent = {
  what: "announcements",
  count: ANNOUNCEMENTS.count,
  async remove(tx, { player, limit }, services) {
    const announcements = await tx.announcement.findMany({ where: { authorId: player.id }, take: limit });
    for (const announcement of announcements) await remove(tx, services, announcement);
    return announcements.length;
  },
};
