import { mapValues } from "es-toolkit";
import type { Session } from "../../../db/generated/client.ts";
import type { NotificationKind, Reader } from "../../core/feature.ts";
import { durationMinutes } from "../session-facts.ts";
import { type SessionMention, wordMention } from "./session-mention.ts";

// The keys of `CHANGES` and `TOPICS` are stored in notifications, so never rename one.

interface ChangeRules {
  of(session: Session): unknown;
  /** Returns what the sentence needs. */
  note(before: Session, session: Session, gameName: string | null): string | null;
  word(value: string | null, reader: Reader): string;
}

/** A change to any of these notifies the players. */
export const CHANGES = {
  start: {
    of: ({ startsAt }) => startsAt.getTime(),
    note: (before) => before.startsAt.toISOString(),
    word: (former, reader) => `It has moved from ${reader.formatTime(former as string)}.`,
  },
  duration: {
    of: durationMinutes,
    note: (_before, { endsAt }) => endsAt.toISOString(),
    word: (endsAt, reader) => `It now ends on ${reader.formatTime(endsAt as string)}.`,
  },
  game: {
    of: ({ gameId }) => gameId,
    note: (_before, _session, gameName) => gameName,
    word: (name) => (name ? `The game is now “${name}”.` : "Its game is now open."),
  },
  location: {
    of: ({ location }) => location,
    note: (_before, { location }) => location,
    word: (location) => (location ? `The place is now “${location}”.` : "It no longer names a place."),
  },
  title: {
    of: ({ title }) => title,
    note: ({ title }) => title,
    word: (former) => (former ? `It was called “${former}”.` : "Its title is new."),
  },
  description: { of: ({ description }) => description, note: () => null, word: () => "Its description has changed." },
} satisfies Record<string, ChangeRules>;

export type ChangedField = keyof typeof CHANGES;

/** `detail` is the name of a player or a game, or a reason. */
type Sentence = (session: string, noted: { detail?: string | null; session: SessionMention }) => string;

/** A notification that joins several topics has the kind of the one that comes first here. */
export const TOPICS = {
  removed: ["REMOVED", (session) => `You were removed from ${session}.`],
  madeOwner: ["MADE_OWNER", (session) => `You now run ${session}.`],
  seated: ["SEATED", (session) => `You have a seat in ${session}.`],
  waitlisted: ["WAITLISTED", (session) => `You are on the waitlist of ${session}.`],
  left: ["LEFT", (session) => `You have left ${session}.`],
  deleted: ["SESSION_DELETED", (session) => `${session} is called off.`],
  cancelled: [
    "SESSION_CANCELLED",
    (session, { detail }) => `${session} is cancelled.${detail ? ` The reason: “${detail}”` : ""}`,
  ],
  reinstated: ["SESSION_CHANGED", (session) => `${session} is on again.`],
  changed: ["SESSION_CHANGED", (session) => `There is a change to ${session}.`],
  madeCohost: ["ROSTER_CHANGED", (session) => `You now co-host ${session}.`],
  dismissed: ["ROSTER_CHANGED", (session) => `You no longer co-host ${session}.`],
  guestRemoved: ["ROSTER_CHANGED", (session) => `A host took your guest out of ${session}.`],
  regularJoined: ["ROSTER_CHANGED", (session, { detail }) => `${detail} is now a regular of ${session}.`],
  regularLeft: ["ROSTER_CHANGED", (session, { detail }) => `${detail} is no longer a regular of ${session}.`],
  wanted: [
    "WANTED_GAME",
    (session, { detail, session: { name } }) =>
      name === detail
        ? `A game that you want to play is on: ${session}.`
        : `You want to play “${detail}”, and it is on in ${session}.`,
  ],
  reminder: ["REMINDER", (session, { detail }) => `Coming up: ${session}.${detail ? ` ${detail}` : ""}`],
  signUpOpen: ["SIGN_UP_OPEN", (session) => `Sign-up is open for ${session}.`],
  enoughPlayers: ["ENOUGH_PLAYERS", (session) => `There are enough players for ${session}.`],
  tooFewPlayers: [
    "TOO_FEW_PLAYERS",
    (session, { detail }) => `${session} still needs ${detail}. It stays on unless you cancel it.`,
  ],
} satisfies Record<string, [kind: keyof typeof DESCRIPTIONS, Sentence]>;

export type Topic = keyof typeof TOPICS;

export interface NotedTopic {
  topic: Topic;
  session: SessionMention;
  detail?: string | null;
  /** `on` is the start of the date that changed, unless that is the first. */
  changes: { field: ChangedField; value: string | null; on?: string }[];
}

export interface NewsValues {
  topics: NotedTopic[];
  /** This player acted for the reader. */
  proxy?: string;
}

function word({ topics, proxy }: NewsValues, reader: Reader): string {
  const sentences = topics.flatMap((noted) => [
    TOPICS[noted.topic][1](wordMention(noted.session, reader), noted),
    ...noted.changes.map(
      ({ field, value, on }) =>
        (on ? `${reader.formatTime(on)}: ` : "") + (CHANGES[field] as ChangeRules).word(value, reader),
    ),
  ]);
  return [...sentences, ...(proxy ? [`${proxy} did this for you.`] : [])].join(" ");
}

const DESCRIPTIONS = {
  SEATED: "They got a seat, from the waitlist, a host, an admin or a bot.",
  WAITLISTED: "A host, an admin or a bot put them on a waitlist.",
  LEFT: "A host, an admin or a bot gave up their seat or position in line. They may join again.",
  REMOVED: "They were taken out of a session.",
  MADE_OWNER: "A session passed to them.",
  SESSION_CHANGED: "The time, game, place or text of one of their sessions changed, or it is on again.",
  SESSION_CANCELLED: "One of their sessions was cancelled. It keeps its roster, and may be reinstated.",
  SESSION_DELETED: "One of their sessions was called off.",
  ROSTER_CHANGED:
    "They became a co-host or ceased to be one, a host took out their guest, or a series that they host gained or lost a regular.",
  WANTED_GAME: "A session, or a table in one, has a game that they want to play.",
  SIGN_UP_OPEN: "The sign-up that they asked to be told of has opened.",
  ENOUGH_PLAYERS: "One of their sessions has reached its fewest players.",
  TOO_FEW_PLAYERS: "A session that they host begins in a day, and has too few players.",
  REMINDER: "One of their sessions begins within a day, or within an hour.",
};

const MAILED = [
  "SEATED",
  "REMOVED",
  "SESSION_CHANGED",
  "SESSION_CANCELLED",
  "SESSION_DELETED",
  "REMINDER",
  "SIGN_UP_OPEN",
  "TOO_FEW_PLAYERS",
];

export const NEWS_KINDS = mapValues(DESCRIPTIONS, (description, name): NotificationKind<NewsValues> => ({
  name,
  description,
  word,
  isMailedByDefault: MAILED.includes(name),
}));
