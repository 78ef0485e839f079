import { DAY, plus } from "../../common/clock.ts";
import { digest, randomSecret } from "../../common/secrets.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Listeners } from "../../domain/core/feature.ts";
import { API_BUDGETS } from "../../domain/core/rate-limits.ts";
import { recordEvent } from "../../domain/core/record-event.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { inPlayerTransaction } from "../../domain/core/transactions.ts";
import { publicDetailsOf } from "../../domain/schedule/schedule.ts";
import { calendarText } from "./calendar-text.ts";
import { selectEntry, selectOwnEntries, selectPublicEntries } from "./calendar.sql.ts";

const HISTORY = 90 * DAY;
/** A feed costs this many rate limit points. A small query costs 500. */
const FEED_COST = 20_000;

/** `origin` is the address at which the caller reached this server. It is used when no public address is set. */
export function createCalendarUrl(scope: Scope, origin: string): Promise<string> {
  const secret = randomSecret();
  const hash = digest(secret);
  return inPlayerTransaction(scope, async (tx, { id: playerId }) => {
    await tx.calendar.upsert({ where: { playerId }, create: { playerId, hash }, update: { hash } });
    await recordEvent(tx, scope, "calendar.addressMade", {});
    return `${scope.settings.publicUrl ?? origin}/calendar/${secret}.ics`;
  });
}

export async function hasCalendarUrl(scope: Scope): Promise<boolean> {
  return (await scope.db.client.calendar.count({ where: { playerId: actorOf(scope).id } })) > 0;
}

export const calendarRevisions: Listeners = {
  // An entry shows its game's name, and calendars accept a change only with a higher sequence number.
  async "game.changed"(tx, { before, after }, { clock }) {
    if (before.name === after.name) return;
    const OR = [{ gameId: after.id }, { tables: { some: { gameId: after.id } } }];
    const where = { OR, endsAt: { gt: plus(clock(), -HISTORY) } };
    await tx.session.updateMany({ where, data: { revision: { increment: 1 } } });
  },
};

/** Returns the sessions that the secret's player hosts or has a seat in as iCalendar, or null for an unknown secret. */
export async function calendarFeed(
  { db, clock, settings, rateLimits }: Services,
  secret: string,
): Promise<Buffer | null> {
  const owner = await db.client.calendar.findUnique({ where: { hash: digest(secret) } });
  if (!owner) return null;
  await rateLimits.spend(API_BUDGETS.requests, `calendar ${owner.playerId}`, FEED_COST);
  const now = clock();
  const sessions = await db.query(selectOwnEntries(owner.playerId, plus(now, -HISTORY)));
  return calendarText({ name: settings.name }, sessions, now);
}

/** Returns the coming public sessions as iCalendar, or null unless the schedule is public. */
export async function publicCalendarFeed(
  { db, clock, settings, rateLimits }: Services,
  sender: string,
): Promise<Buffer | null> {
  if (!settings.hasPublicSchedule) return null;
  await rateLimits.spend(API_BUDGETS.requests, `calendar ${sender}`, FEED_COST);
  const now = clock();
  const sessions = await db.query(selectPublicEntries(now));
  const entries = sessions.map((session) => ({ ...session, ...publicDetailsOf(session), cancelReason: null }));
  return calendarText({ name: settings.name }, entries, now);
}

/** Its event has the same UID as in the feeds and in mail, so that a calendar keeps one. */
export async function calendarFileOf(scope: Scope, { id }: Session): Promise<string> {
  return String(await calendarText({}, await scope.db.query(selectEntry(actorOf(scope).id, id)), scope.clock()));
}
