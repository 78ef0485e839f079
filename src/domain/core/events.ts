import type {
  Comment,
  Game,
  Guest,
  Match,
  Notification,
  NotificationKind,
  Play,
  Poll,
  PollOption,
  Quest,
  ScoreEntry,
  Session,
} from "../../db/generated/client.ts";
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

/** Says what matters in a notification to someone who is away from the site. */
export interface DeliveryHints {
  /** A notification about a series may join several kinds. One of minor news, such as a new description, has none. */
  kinds: NotificationKind[];
  /** Its readers' calendars should gain or update these sessions. */
  dates: Session[];
  droppedDates: Session[];
  /** This player caused it. It is null for what the server did, such as a reminder or a promotion. */
  actorId: number | null;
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
  "game.deleted": { game: Game; actor: Player };
  /** Each feature moves what it holds of the dropped game, which is then deleted. */
  "game.merged": { kept: Game; dropped: Game };

  "session.created": SessionWrite & { session: Session };
  "session.changed": SessionWrite & { before: Session; after: Session };
  "session.deleted": SessionWrite & { session: Session };
  "session.cancelled": SessionWrite & { session: Session };
  "session.reinstated": SessionWrite & { session: Session };
  /** The player may not join, vote or comment. If they had a seat or a place in line, `seat.removed` comes first. */
  "session.playerRemoved": SeatChange & { actorId: number; couldSee: boolean };
  "session.cohostChanged": SeatChange & { actorId: number; isCohost: boolean };
  /** A reply or a mark of attendance changed, or a player with no seat was given sight of the session or lost it. */
  "session.rosterChanged": { session: Session; playerId: number };
  /** The session moved to another day, so these players' "cannot come" no longer holds. */
  "session.repliesLapsed": { before: Session; session: Session; playerIds: number[]; actorId: number };
  "session.transferred": { session: Session; formerOwnerId: number | null; ownerId: number };
  "session.inviteCodeReset": { session: Session };
  /** This is recorded a day before the start, and again an hour before, with `isLast`. */
  "session.reminderDue": { session: Session; isLast: boolean };

  /** A player became a regular or stopped being one. `session` is the next date of the series. */
  "series.regularChanged": { session: Session; player: Player; actorId: number; isRegular: boolean };

  /** A player took a seat or a place in line. The owner's seat in a new session has no event. */
  "seat.joined": SeatChange & { status: "SEATED" | "WAITING" };
  /** A player gave up their seat or place in line, or lost it with their account. */
  "seat.left": SeatChange;
  /** A bot, a host or an admin made this change for the player. It is recorded after the `seat.joined` or `seat.left`. */
  "seat.changedOnBehalf": SeatChange & { actor: Player; change: "SEATED" | "WAITING" | "LEFT" };
  /** A host or an admin seated a player. */
  "seat.added": SeatChange & { actorId: number };
  "seat.removed": SeatChange & { actorId: number };
  /** These players moved from the waitlist into free seats. */
  "seat.promoted": { session: Session; playerIds: number[] };
  /** The player was seated after the last reminder had gone out. */
  "seat.reminderDue": SeatChange;

  /** A guest who leaves with their member has no event. */
  "guest.added": { session: Session; guest: Guest };
  "guest.removed": { session: Session; guest: Guest; actorId: number };

  "comment.posted": { session: Session; comment: Comment; author: Player };
  /** The comment was edited or deleted. */
  "comment.changed": { session: Session; comment: Comment };

  /** The poll was opened, reopened or deleted, or its options or votes changed. */
  "poll.changed": { poll: Poll };
  /** Its `closesAt` has come. `session` is the one that it was opened for. */
  "poll.deadlineReached": { poll: Poll; session: Session | null };
  "poll.closed": { poll: Poll; chosen: PollOption | null; session: Session | null; actorId: number };

  /** `memberIds` are the members who have a result. An import records no events. */
  "play.logged": { play: Play; actor: Player; memberIds: number[] };
  /** Its results, game, time or session changed. */
  "play.corrected": { play: Play; actor: Player; memberIds: number[] };
  "play.confirmed": { play: Play; winnerIds: number[] };
  /** A confirmed play was corrected, disowned or deleted. `play` has the game for which it counted. */
  "play.unconfirmed": { play: Play };
  "play.disowned": { play: Play; actor: Player };
  /** The actor disowned all of one logger's plays, which have no events of their own. */
  "plays.disowned": { loggerId: number; actor: Player; count: number };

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
  "notifications.created": { notifications: Notification[]; hints: DeliveryHints };
}

export type EventType = keyof DomainEvents;
