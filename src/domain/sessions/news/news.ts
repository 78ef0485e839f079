import { groupBy, isNotNil, uniqBy } from "es-toolkit";
import type { Session } from "../../../db/generated/client.ts";
import type { NotificationKind } from "../../core/feature.ts";
import type { Player } from "../../core/player.ts";
import {
  type ChangedField,
  CHANGES,
  NEWS_KINDS,
  type NewsValues,
  type NotedTopic,
  type Topic,
  TOPICS,
} from "./news-kinds.ts";
import { mentionOf } from "./session-mention.ts";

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
  /** The topic's sentence gets this. */
  detail?: string | null;
  /** This is the reminder of the last hour. */
  isLast?: boolean;
}

export function kindOf({ topic }: News): NotificationKind<NewsValues> {
  return NEWS_KINDS[TOPICS[topic][0]];
}

function changesOf({ before, session }: Pick<News, "before" | "session">): ChangedField[] {
  const fields = Object.keys(CHANGES) as ChangedField[];
  return fields.filter((field) => before && CHANGES[field].of(before) !== CHANGES[field].of(session));
}

export function isWorthTelling(before: Session, session: Session): boolean {
  return changesOf({ before, session }).length > 0;
}

/** Each field that changed is noted once, for the first date on which it did. */
function noteTopic(all: News[], gameNameOf: (session: Session) => string | null): NotedTopic {
  const [first, ...later] = uniqBy(all, ({ session }) => session.id) as [News, ...News[]];
  const { topic, session, named } = first;
  const changes = (Object.keys(CHANGES) as ChangedField[]).flatMap((field) => {
    const news = all.find((each) => changesOf(each).includes(field));
    if (!news?.before) return [];
    const value = CHANGES[field].note(news.before, news.session, gameNameOf(news.session));
    return { field, value, ...(news !== first && { on: news.session.startsAt.toISOString() }) };
  });
  const gameName = gameNameOf(session);
  const details: Partial<Record<Topic, string | null>> = { cancelled: session.cancelReason, wanted: gameName };
  const detail = first.detail ?? named?.name ?? details[topic];
  return { topic, session: { ...mentionOf(session, gameName), laterDates: later.length }, detail, changes };
}

/** Gives the values of one notification, for news about one session or about several dates in order of start. */
export function noteNews(
  all: News[],
  gameNameOf: (session: Session) => string | null,
): { about: News; values: NewsValues } {
  const byTopic: Partial<Record<string, News[]>> = groupBy(all, ({ topic }) => topic);
  const groups = Object.keys(TOPICS)
    .map((topic) => byTopic[topic])
    .filter(isNotNil);
  const proxy = all.find(({ isProxy }) => isProxy)?.named?.name;
  return {
    about: groups[0]?.[0] as News,
    values: { topics: groups.map((group) => noteTopic(group, gameNameOf)), proxy },
  };
}
