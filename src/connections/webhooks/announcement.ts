import type { SeatEventKind } from "../../domain/sessions/seat-changes.ts";

export type SessionEventType = "session.created" | "session.moved" | "session.starting" | "session.deleted";

export interface SessionData {
  id: string;
  seriesId: string | null;
  title: string | null;
  game: { id: string; name: string };
  /** This is false for an open night, whose `game` is a stand-in. */
  hasGame: boolean;
  location: string | null;
  startsAt: string;
  endsAt: string;
  timeZone: string;
  capacity: number;
  seatsLeft: number;
  /** This is set only in `session.deleted`. It is false if the session merely turned private. */
  isCalledOff?: boolean;
  /** These are set only in the `session.deleted` of a session that was cancelled, and so still exists. */
  isCancelled?: true;
  cancelReason?: string | null;
}

export interface QuestData {
  id: string;
  name: string;
  description: string;
  reward: number;
  region: { id: string; name: string };
}

/** This is the JSON body of a webhook. Programs depend on it, so only add to it. */
export type Announcement = { timestamp: string } & (
  { type: SessionEventType; data: SessionData } | { type: "quest.created"; data: QuestData }
);

/** This body goes only to a program, and only if the operator asks for it. */
export interface SeatAnnouncement {
  type: `seat.${Lowercase<SeatEventKind>}`;
  timestamp: string;
  data: { session: SessionData; playerId: string; player: { id: string; username: string; name: string } | null };
}

/** This body reports an entry of the log of changes, whose type the operator has listed. */
export interface ChangeAnnouncement {
  type: string;
  timestamp: string;
  data: { subjectId: string; actorId: string | null };
}
