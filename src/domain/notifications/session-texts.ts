import { inZone } from "../../common/calendar.ts";
import type { NotificationKind, Session } from "../../db/generated/client.ts";
import { displayName, durationMinutes } from "../sessions/session-facts.ts";

interface Subject {
  before: Session;
  session: Session;
  gameName: string;
  /** This is the reader's zone. */
  timeZone: string;
  now: Date;
}

function formatInstant(instant: Date, { timeZone, now }: Subject): string {
  const time = inZone(instant, timeZone);
  return time.toLocaleString("en-GB", {
    ...(time.year !== inZone(now, timeZone).year && { year: "numeric" }),
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** A change to any of these values notifies the players, with the sentence beside it. */
const CHANGES: [valueOf: (session: Session) => unknown, describe: (subject: Subject) => string][] = [
  [
    ({ startsAt }) => startsAt.getTime(),
    (subject) => `It has moved from ${formatInstant(subject.before.startsAt, subject)}.`,
  ],
  [durationMinutes, (subject) => `It now ends on ${formatInstant(subject.session.endsAt, subject)}.`],
  [({ gameId }) => gameId, ({ gameName }) => `The game is now “${gameName}”.`],
  [
    ({ location }) => location,
    ({ session: { location } }) => (location ? `The place is now “${location}”.` : "It no longer names a place."),
  ],
  [({ title }) => title, ({ before: { title } }) => (title ? `It was called “${title}”.` : "Its title is new.")],
  [({ description }) => description, () => "Its description has changed."],
];

function changesBetween(before: Session, after: Session): typeof CHANGES {
  return CHANGES.filter(([valueOf]) => valueOf(before) !== valueOf(after));
}

export function isWorthTelling(before: Session, after: Session): boolean {
  return changesBetween(before, after).length > 0;
}

const TEXTS = {
  SEATED: (session) => `You have a seat in ${session}.`,
  WAITLISTED: (session) => `You are on the waitlist of ${session}.`,
  LEFT: (session) => `You have left ${session}.`,
  REMOVED: (session) => `You were removed from ${session}.`,
  MADE_OWNER: (session) => `You now run ${session}.`,
  SESSION_CHANGED: (session) => `There is a change to ${session}.`,
  SESSION_DELETED: (session) => `${session} is called off.`,
  REMINDER: (session) => `Coming up: ${session}.`,
} satisfies Partial<Record<NotificationKind, (session: string) => string>>;

export type SessionNews = keyof typeof TEXTS;

/** The text names the session and its time, so that it still makes sense once the session is gone. */
export function sessionText(kind: SessionNews, subject: Subject): string {
  const { before, session, gameName } = subject;
  const news = TEXTS[kind](`“${displayName(session, gameName)}” (${formatInstant(session.startsAt, subject)})`);
  return [news, ...changesBetween(before, session).map(([, describe]) => describe(subject))].join(" ");
}
