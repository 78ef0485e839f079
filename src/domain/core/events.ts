import type { Game, Match, Notification, Quest, ScoreEntry, Session } from "../../db/generated/client.ts";
import type { Player } from "./player.ts";

export interface SessionWrite {
  actorId: number;
  /** This is true when one action changes several dates of a series. Each date has its own event. */
  isSeriesAction: boolean;
}

interface SeatChange {
  session: Session;
  playerId: number;
}

export type QuestStep =
  "taken" | "declined" | "handedIn" | "rejected" | "released" | "takerDeleted" | "finished" | "deleted";

/**
 * Lists every event that a feature can listen to. Rows are as they are after the write. A deletion is recorded just
 * before it happens, so that listeners can still read what belongs to the row.
 */
export interface DomainEvents {
  "player.signedUp": { player: Player };
  "player.changed": { before: Player; after: Player };
  "player.suspended": { player: Player };
  "player.deleted": { player: Player };

  /** An import records no events. */
  "game.created": { game: Game };
  "game.changed": { before: Game; after: Game };
  "game.deleted": { game: Game };

  "session.created": SessionWrite & { session: Session };
  "session.changed": SessionWrite & { before: Session; after: Session };
  "session.deleted": SessionWrite & { session: Session };
  "session.transferred": { session: Session; formerOwnerId: number | null; ownerId: number };
  "session.inviteCodeReset": { session: Session };
  /** This is recorded a day before the start, and again an hour before, with `isLast`. */
  "session.reminderDue": { session: Session; isLast: boolean };

  /** A player took a seat or a place in line. The owner's seat in a new session has no event. */
  "seat.joined": SeatChange & { status: "SEATED" | "WAITING" };
  /** A player gave up their seat or place in line, or lost it with their account. */
  "seat.left": SeatChange;
  /** A bot or an admin made this change for the player. It is recorded after the `seat.joined` or `seat.left`. */
  "seat.changedOnBehalf": SeatChange & { actor: Player; change: "SEATED" | "WAITING" | "LEFT" };
  /** The owner or an admin seated a player. */
  "seat.added": SeatChange & { actorId: number };
  "seat.removed": SeatChange & { actorId: number };
  /** These players moved from the waitlist into free seats. */
  "seat.promoted": { session: Session; playerIds: number[] };

  "quest.posted": { quest: Quest };
  /**
   * `takerId` is the player who holds the quest, or held it until this step. `actorId` is null when a win settled it.
   */
  "quest.changed": { quest: Quest; step: QuestStep; takerId: number | null; actorId: number | null };
  "score.changed": { player: Player; entry: ScoreEntry };

  "match.started": { match: Match };
  /** A turn-based move was made, and the match goes on. */
  "match.moved": { match: Match };
  "match.ended": { match: Match; winnerIds: number[] };

  /** The same notification was stored for one or more players. */
  "notifications.created": { notifications: Notification[] };
}

export type EventType = keyof DomainEvents;
