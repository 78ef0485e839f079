import type { Session } from "../../../db/generated/client.ts";
import type { Reader } from "../../core/feature.ts";
import { displayName } from "../session-facts.ts";

/** A notification stores this, so that it still makes sense once its session is gone or hidden. */
export interface SessionMention {
  name: string;
  startsAt: string;
  laterDates?: number;
}

export function mentionOf(session: Session, gameName: string | null): SessionMention {
  return { name: displayName(session, gameName), startsAt: session.startsAt.toISOString() };
}

export function wordMention({ name, startsAt, laterDates = 0 }: SessionMention, reader: Reader): string {
  const more = laterDates === 0 ? "" : `, and ${laterDates} later ${laterDates === 1 ? "date" : "dates"}`;
  return `“${name}” (${reader.formatTime(startsAt)}${more})`;
}
