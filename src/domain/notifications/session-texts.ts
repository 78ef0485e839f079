import { groupBy, isNotNil, uniqBy } from "es-toolkit";
import { formatInstant } from "../../common/calendar.ts";
import type { NotificationKind, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { displayName, durationMinutes, hasGame } from "../sessions/session-facts.ts";

/** Holds one piece of news about one session. */
export interface News {
  topic: Topic;
  session: Session;
  /** This is the session as it was before a change. */
  before?: Session;
  /** This player caused it. */
  actorId?: number;
  /** The text names this player. */
  named?: Player;
  /** The named player acted for the reader. */
  isProxy?: boolean;
  /** This is the reminder of the last hour. */
  isLast?: boolean;
}

export interface Reader {
  timeZone: string;
  now: Date;
  nameOfGame(id: number): string;
}

interface Change {
  before: Session;
  session: Session;
  gameName: string;
  format(instant: Date): string;
}

/** A change to any of these values notifies the players, with the sentence beside it. */
const CHANGES: [valueOf: (session: Session) => unknown, describe: (change: Change) => string][] = [
  [({ startsAt }) => startsAt.getTime(), (change) => `It has moved from ${change.format(change.before.startsAt)}.`],
  [durationMinutes, (change) => `It now ends on ${change.format(change.session.endsAt)}.`],
  [
    ({ gameId }) => gameId,
    ({ session, gameName }) => (hasGame(session) ? `The game is now “${gameName}”.` : "Its game is now open."),
  ],
  [
    ({ location }) => location,
    ({ session: { location } }) => (location ? `The place is now “${location}”.` : "It no longer names a place."),
  ],
  [({ title }) => title, ({ before: { title } }) => (title ? `It was called “${title}”.` : "Its title is new.")],
  [({ description }) => description, () => "Its description has changed."],
];

export function isWorthTelling(before: Session, after: Session): boolean {
  return CHANGES.some(([valueOf]) => valueOf(before) !== valueOf(after));
}

type Details = { session: Session; named?: Player; gameName: string };

/** A notification that joins several topics has the kind of the one that comes first here. */
const TOPICS = {
  removed: ["REMOVED", (session) => `You were removed from ${session}.`],
  madeOwner: ["MADE_OWNER", (session) => `You now run ${session}.`],
  seated: ["SEATED", (session) => `You have a seat in ${session}.`],
  waitlisted: ["WAITLISTED", (session) => `You are on the waitlist of ${session}.`],
  left: ["LEFT", (session) => `You have left ${session}.`],
  deleted: ["SESSION_DELETED", (session) => `${session} is called off.`],
  cancelled: [
    "SESSION_CANCELLED",
    (session, { session: { cancelReason } }) =>
      `${session} is cancelled.${cancelReason ? ` The reason: “${cancelReason}”` : ""}`,
  ],
  reinstated: ["SESSION_CHANGED", (session) => `${session} is on again.`],
  changed: ["SESSION_CHANGED", (session) => `There is a change to ${session}.`],
  madeCohost: ["ROSTER_CHANGED", (session) => `You now co-host ${session}.`],
  dismissed: ["ROSTER_CHANGED", (session) => `You no longer co-host ${session}.`],
  guestRemoved: ["ROSTER_CHANGED", (session) => `A host took your guest out of ${session}.`],
  regularJoined: ["ROSTER_CHANGED", (session, { named }) => `${named?.username} is now a regular of ${session}.`],
  regularLeft: ["ROSTER_CHANGED", (session, { named }) => `${named?.username} is no longer a regular of ${session}.`],
  comment: ["COMMENT", (session, { named }) => `${named?.username} commented on ${session}.`],
  wanted: [
    "WANTED_GAME",
    (session, { gameName, session: row }) =>
      displayName(row, gameName) === gameName
        ? `A game that you want to play is on: ${session}.`
        : `You want to play “${gameName}”, and it is on in ${session}.`,
  ],
  reminder: ["REMINDER", (session) => `Coming up: ${session}.`],
} satisfies Record<string, [NotificationKind, (session: string, news: Details) => string]>;

export type Topic = keyof typeof TOPICS;

export function kindOf({ topic }: News): NotificationKind {
  return TOPICS[topic][0];
}

/** Each value that changed gets one sentence, which is about the first date on which it did. */
function describeChanges(all: News[], reader: Reader): string[] {
  const format = (instant: Date): string => formatInstant(instant, reader.timeZone, reader.now);
  return CHANGES.map(([valueOf, describe]) => {
    const news = all.find(({ before, session }) => before && valueOf(before) !== valueOf(session));
    if (!news?.before) return null;
    const { before, session } = news;
    const sentence = describe({ before, session, gameName: reader.nameOfGame(session.gameId), format });
    return news === all[0] ? sentence : `${format(session.startsAt)}: ${sentence}`;
  }).filter(isNotNil);
}

/** The text names the session and its time, so that it still makes sense once the session is gone. */
function describeTopic(all: News[], reader: Reader): string[] {
  const [first, ...later] = uniqBy(all, ({ session }) => session.id) as [News, ...News[]];
  const { session } = first;
  const more = later.length === 0 ? "" : `, and ${later.length} later ${later.length === 1 ? "date" : "dates"}`;
  const gameName = reader.nameOfGame(session.gameId);
  const name = displayName(session, gameName);
  const subject = `“${name}” (${formatInstant(session.startsAt, reader.timeZone, reader.now)}${more})`;
  const say: (session: string, news: Details) => string = TOPICS[first.topic][1];
  return [say(subject, { ...first, gameName }), ...describeChanges(all, reader)];
}

/** Writes one notification for news about one session, or about several dates of a series in order of start. */
export function writeNews(all: News[], reader: Reader): { kind: NotificationKind; text: string; about: News } {
  const byTopic: Partial<Record<string, News[]>> = groupBy(all, ({ topic }) => topic);
  const groups = Object.keys(TOPICS)
    .map((topic) => byTopic[topic])
    .filter(isNotNil);
  const about = groups[0]?.[0] as News;
  const proxy = all.find(({ isProxy }) => isProxy)?.named;
  const credit = proxy ? [`${proxy.username} did this for you.`] : [];
  const sentences = [...groups.flatMap((group) => describeTopic(group, reader)), ...credit];
  return { kind: kindOf(about), text: sentences.join(" "), about };
}
