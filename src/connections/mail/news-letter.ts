import { groupBy, intersection, uniqBy } from "es-toolkit";
import { formatInstant } from "../../common/calendar.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Link } from "../../domain/core/feature.ts";
import type { DueJob } from "../../domain/core/jobs.ts";
import type { Mailer } from "../../domain/core/mailer.ts";
import type { Player } from "../../domain/core/player.ts";
import { createScope } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { shownKindNames } from "../../domain/notifications/notifications.ts";
import { LIST_OF_NOTIFICATIONS, notificationLink, notificationText } from "../../domain/notifications/wording.ts";
import { canSeeIn } from "../../domain/sessions/session-access.ts";
import { displayName } from "../../domain/sessions/session-facts.ts";
import type { CalendarEntry } from "../calendar/calendar-text.ts";
import { calendarPartOf } from "./calendar-part.ts";
import type { Letter, Paragraph } from "./letter.ts";
import type { NewsRequest, Queued } from "./mail-queue.ts";
import { mergeNews, type Told } from "./merge-news.ts";

/** A message spells out this many of each actor's notifications, the latest, so that a flood hides no one else's. */
const MAX_TOLD_OF_ACTOR = 100;

/** This uses loaders, so call it outside a transaction. */
async function linkOfAll(services: Services, player: Player, told: Told[]): Promise<Link> {
  const scope = { ...createScope(services, { player, token: null }), db: services.db };
  const links = await Promise.all(told.map((notification) => notificationLink(scope, notification)));
  const [link = { label: "See what is on", path: "/sessions" }, ...more] = uniqBy(links, ({ path }) => path);
  return more.length === 0 ? link : LIST_OF_NOTIFICATIONS;
}

async function detailsOf({ location, description }: Pick<Session, "location" | "description">): Promise<Paragraph[]> {
  // A server that sends no such mail does not load the library.
  const { descriptionHtml, placeHtml } = await import("./text-html.ts");
  return [
    ...(location ? [{ text: `Where: ${location}`, html: placeHtml(`Where: ${location}`) }] : []),
    ...(description ? [{ text: description, html: descriptionHtml(description) }] : []),
  ];
}

async function paragraphsOf(tx: Transaction, services: Services, player: Player, told: Told[]): Promise<Paragraph[]> {
  const ofActors = Object.values(groupBy(told, ({ actorId }) => String(actorId)));
  const shown = new Set(ofActors.flatMap((ofActor) => ofActor.slice(-MAX_TOLD_OF_ACTOR)));
  const paragraphs: Paragraph[] =
    shown.size < told.length ? [`${told.length - shown.size} earlier notifications are on the site.`] : [];
  for (const notification of told.filter((each) => shown.has(each))) {
    const { kind, session } = notification;
    paragraphs.push(notificationText(services, notification, player));
    if (!session || (kind !== "SEATED" && kind !== "REMINDER")) continue;
    if (!(await canSeeIn(tx, session, player.id))) continue;
    // A message about several sessions would be buried under their descriptions.
    paragraphs.push(...(await detailsOf({ ...session, description: told.length === 1 ? session.description : null })));
  }
  return paragraphs;
}

function describeEntry(entry: CalendarEntry, { timeZone }: Player, now: Date): string {
  const session = `“${displayName(entry, entry.gameName)}” (${formatInstant(entry.startsAt, timeZone, now)})`;
  return entry.isCancelled ? `Taken out of your calendar: ${session}.` : `Updated in your calendar: ${session}.`;
}

async function draftOf(
  tx: Transaction,
  services: Services & { mailer: Mailer },
  job: DueJob<Queued<NewsRequest>>,
): Promise<(Omit<Letter, "link"> & { player: Player; told: Told[] }) | null> {
  const { publicUrl } = services.settings;
  const now = services.clock();
  const player = await tx.player.findUnique({ where: { id: job.payload.playerId }, include: { mailbox: true } });
  if (!player?.mailbox?.isVerified || player.isSuspended || player.mailbox.kinds.length === 0) return null;
  const kinds = intersection(player.mailbox.kinds, shownKindNames(services));
  const { request, told } = await mergeNews(tx, job, kinds, now);
  const part = await calendarPartOf(tx, services, player, request);
  const untold = (part?.untold ?? []).map((entry) => describeEntry(entry, player, now));
  const headlines =
    told.length > 0 ? told.map((each) => notificationText(services, each, player)) : untold.toReversed();
  const headline = headlines.at(-1);
  if (headline === undefined) return null;

  return {
    id: request.id,
    to: player.email,
    subject: headlines.length > 1 ? `${headlines.length} updates. ${headline}` : headline,
    paragraphs: [
      ...(await paragraphsOf(tx, services, player, told)),
      ...untold,
      ...(part?.calendarFile
        ? ["Import the attached dates.ics to bring all these dates up to date in your calendar."]
        : []),
    ],
    player,
    told,
    unsubscribe: { label: "Stop these e-mails", url: `${publicUrl}/unsubscribe/${player.mailbox.unsubscribeKey}` },
    calendar: part?.calendar,
    calendarFile: part?.calendarFile,
    settle: (later, state) => (state === "SENT" ? part?.noteSent(later) : undefined),
  };
}

export async function newsLetter(
  services: Services & { mailer: Mailer },
  job: DueJob<Queued<NewsRequest>>,
): Promise<Letter | null> {
  const draft = await services.db.transaction((tx) => draftOf(tx, services, job));
  if (!draft) return null;
  const { player, told, ...letter } = draft;
  const { label, path } = await linkOfAll(services, player, told);
  return { ...letter, link: { label, url: `${services.settings.publicUrl}${path}` } };
}
