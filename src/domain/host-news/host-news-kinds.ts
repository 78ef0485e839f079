import type { NotificationKind } from "../core/feature.ts";
import { type SessionMention, wordMention } from "../sessions/news/session-mention.ts";

interface DropOuts {
  session: SessionMention;
  /** This is the first who left, unless their account is gone. */
  name: string | null;
  others: number;
  /** This is null where the news is about several dates. */
  seatsLeft: number | null;
}

function wordSeats(seatsLeft: number | null): string {
  if (seatsLeft === null) return "";
  if (seatsLeft === 0) return " It is full again.";
  return seatsLeft === 1 ? " 1 seat is free." : ` ${seatsLeft} seats are free.`;
}

export const DROPPED_OUT: NotificationKind<DropOuts> = {
  name: "DROPPED_OUT",
  description: "Someone gave up a seat in a session that they host. One notification may be about several.",
  word({ session, name, others, seatsLeft }, reader) {
    const more = others === 0 ? "" : ` and ${others} ${others === 1 ? "other" : "others"}`;
    return `${name ?? "A player"}${more} dropped out of ${wordMention(session, reader)}.${wordSeats(seatsLeft)}`;
  },
};

export const SESSION_FILLED: NotificationKind<{ session: SessionMention }> = {
  name: "SESSION_FILLED",
  description: "Someone took the last seat of a session that they host, or of one that starts now and has them in it.",
  word: ({ session }, reader) => `Every seat is taken in ${wordMention(session, reader)}.`,
};
