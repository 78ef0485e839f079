import { groupBy, uniqBy } from "es-toolkit";
import { formatInstant } from "../../common/calendar.ts";
import type { Notification } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { DueJob } from "../../domain/core/jobs.ts";
import type { Mailer } from "../../domain/core/mailer.ts";
import type { Player } from "../../domain/core/player.ts";
import type { Services } from "../../domain/core/services.ts";
import { canSeeIn } from "../../domain/sessions/session-access.ts";
import { displayName } from "../../domain/sessions/session-facts.ts";
import type { CalendarEntry } from "../calendar/calendar-text.ts";
import { calendarPartOf } from "./calendar-part.ts";
import type { Letter } from "./letter.ts";
import type { NewsRequest, Queued } from "./mail-queue.ts";
import { mergeNews, type Told } from "./merge-news.ts";

/** A message spells out this many of each actor's notifications, the latest, so that a flood hides no one else's. */
const MAX_TOLD_OF_ACTOR = 100;

function linkOf({ kind, sessionId, pollId, playId, questId }: Notification): { label: string; path: string } {
  // A player who is out of a private session can no longer open it.
  if (sessionId !== null && kind !== "REMOVED" && kind !== "LEFT")
    return { label: "See the session", path: `/sessions/${sessionId}` };
  if (playId !== null) return { label: "See the play", path: `/plays/${playId}` };
  if (pollId !== null) return { label: "See the poll", path: `/polls/${pollId}` };
  return questId !== null
    ? { label: "See the quests", path: "/quests" }
    : { label: "See what is on", path: "/sessions" };
}

function linkOfAll(told: Told[]): ReturnType<typeof linkOf> {
  const [link = { label: "See what is on", path: "/sessions" }, ...more] = uniqBy(told.map(linkOf), ({ path }) => path);
  return more.length === 0 ? link : { label: "See your notifications", path: "/notifications" };
}

async function paragraphsOf(tx: Transaction, player: Player, told: Told[]): Promise<string[]> {
  const ofActors = Object.values(groupBy(told, ({ actorId }) => actorId ?? 0));
  const shown = new Set(ofActors.flatMap((ofActor) => ofActor.slice(-MAX_TOLD_OF_ACTOR)));
  const paragraphs =
    shown.size < told.length ? [`${told.length - shown.size} earlier notifications are on the site.`] : [];
  for (const { kind, text, session } of told.filter((notification) => shown.has(notification))) {
    paragraphs.push(text);
    if (!session?.location || (kind !== "SEATED" && kind !== "REMINDER")) continue;
    if (await canSeeIn(tx, session, player.id)) paragraphs.push(`Where: ${session.location}`);
  }
  return paragraphs;
}

function describeEntry(entry: CalendarEntry, { timeZone }: Player, now: Date): string {
  const session = `“${displayName(entry, entry.gameName)}” (${formatInstant(entry.startsAt, timeZone, now)})`;
  return entry.isCancelled ? `Taken out of your calendar: ${session}.` : `Updated in your calendar: ${session}.`;
}

export async function newsLetter(
  tx: Transaction,
  services: Services & { mailer: Mailer },
  job: DueJob<Queued<NewsRequest>>,
): Promise<Letter | null> {
  const { publicUrl } = services.settings;
  const now = services.clock();
  const player = await tx.player.findUnique({ where: { id: job.payload.playerId }, include: { mailbox: true } });
  if (!player?.mailbox?.isVerified || player.isSuspended || player.mailbox.kinds.length === 0) return null;
  const { request, told } = await mergeNews(tx, job, player.mailbox.kinds, now);
  const part = await calendarPartOf(tx, services, player, request);
  const untold = (part?.untold ?? []).map((entry) => describeEntry(entry, player, now));
  const headlines = told.length > 0 ? told.map(({ text }) => text) : untold.toReversed();
  const headline = headlines.at(-1);
  if (headline === undefined) return null;
  const { label, path } = linkOfAll(told);
  return {
    id: request.id,
    to: player.email,
    subject: headlines.length > 1 ? `${headlines.length} updates. ${headline}` : headline,
    paragraphs: [
      ...(await paragraphsOf(tx, player, told)),
      ...untold,
      ...(part?.calendarFile
        ? ["Import the attached dates.ics to bring all these dates up to date in your calendar."]
        : []),
    ],
    link: { label, url: `${publicUrl}${path}` },
    unsubscribeUrl: `${publicUrl}/unsubscribe/${player.mailbox.unsubscribeKey}`,
    calendar: part?.calendar,
    calendarFile: part?.calendarFile,
    settle: (later, state) => (state === "SENT" ? part?.noteSent(later) : undefined),
  };
}
