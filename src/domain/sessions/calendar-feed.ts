import { DAY, plus } from "../../common/clock.ts";
import { digest, randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { Game } from "../../db/generated/client.ts";
import { sql } from "../../db/sql.ts";
import { act } from "../core/act.ts";
import type { Scope, Services } from "../core/scope.ts";
import { type CalendarEntry, calendarText } from "./calendar-text.ts";
import { isOwnedOrSeated } from "./session-lists.ts";

const HISTORY = 90 * DAY;
const MAX_EVENTS = 2000;
/** In rate limit points, of which a small query costs 500. */
const FEED_COST = 20_000;

/** `origin` is how the caller reached this server, which serves when no public address is set. */
export function createCalendarUrl(scope: Scope, origin: string): Promise<string> {
  const secret = randomSecret();
  const hash = digest(secret);
  return act(scope, async (tx, { id: playerId }) => {
    await tx.calendar.upsert({ where: { playerId }, create: { playerId, hash }, update: { hash } });
    return `${scope.settings.publicUrl ?? origin}/calendar/${secret}.ics`;
  });
}

/** An event shows its game's name, and calendars take a change only with a higher sequence. */
export async function reviseEventsOfGame(tx: Transaction, { id }: Game, { clock }: Services): Promise<void> {
  const where = { gameId: id, endsAt: { gt: plus(clock(), -HISTORY) } };
  await tx.session.updateMany({ where, data: { revision: { increment: 1 } } });
}

/** The sessions that the secret's player owns or sits in, as iCalendar; null for an unknown secret. */
export async function calendarFeed(
  { db, clock, settings, rateLimits }: Services,
  secret: string,
): Promise<Buffer | null> {
  const owner = await db.client.calendar.findUnique({ where: { hash: digest(secret) } });
  if (!owner) return null;
  await rateLimits.spend("requests", `calendar ${owner.playerId}`, FEED_COST);
  const now = clock();
  const sessions = await db.query<CalendarEntry>(sql`
    SELECT s.*, g.name AS "gameName", (SELECT id::text FROM community) AS "communityId"
    FROM sessions s JOIN games g ON g.id = s."gameId"
    WHERE ${isOwnedOrSeated(sql`${owner.playerId}`)} AND s."endsAt" > ${plus(now, -HISTORY)}
    ORDER BY s."startsAt", s.id LIMIT ${MAX_EVENTS}`);
  return calendarText(settings.name, sessions, now);
}
