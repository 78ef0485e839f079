import type { DB } from "../../db/generated/kysely/tables.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { LogRules } from "./change-log.sql.ts";
import type { ClubPart } from "./club-settings.ts";
import type { EventOf, EventRule, EventType } from "./events.ts";
import type { OutsideService } from "./outside-services.ts";
import type { Player } from "./player.ts";
import type { Budget } from "./rate-limits.ts";
import type { Scope } from "./scope.ts";
import type { Services } from "./services.ts";
import type { TableRules } from "./table-rules.ts";

/** These are awaited in the write's transaction. What they store commits with it, and what they throw undoes it. */
export type Listeners = {
  [Type in EventType]?: (tx: Transaction, event: EventOf<Type>, services: Services) => unknown;
};

/** This is the part of a `Feature` that the domain uses. `server/feature.ts` has the whole. */
export interface DomainFeature {
  /** Every table belongs to one feature. */
  tables?: { [Table in keyof DB]?: TableRules<keyof DB[Table] & string> };
  /** Each of these GraphQL types implements `Node`. Clients store node ids, so never rename one. */
  nodes?: Record<string, NodeRules>;
  events?: Record<string, EventRule>;
  listeners?: Listeners | Listeners[];
  /** These run after the commit, on the server that made the write. A crash can lose one, unlike a job. */
  afterCommit?: { [Type in EventType]?: (event: EventOf<Type>, services: Services) => unknown };
  workers?: Worker[];
  notificationKinds?: NotificationKind<never>[];
  budgets?: Budget[];
  /** These take a suspended or deleted player out of what they may have thousands of, before `onDelete` applies. */
  withdrawalSteps?: WithdrawalStep[];
  /** An admin can have these removed along with a suspension or a deletion. */
  removableContent?: RemovableContent[];
  /** The status page lists these. */
  outsideServices?: OutsideService[];
  /** Returns the parts that depend on the settings. */
  configure?(setup: Pick<Services, "settings" | "mailer">): Pick<DomainFeature, "listeners" | "workers">;
  /** This runs at every start, once the database is migrated. */
  prepare?(services: Services): Promise<unknown>;
  /** Deletes what has expired in a way that a table's `expiry` cannot say. */
  cleanUp?(tx: Transaction, services: Services): Promise<unknown>;
  stop?(services: Services): Promise<unknown>;
}

export interface NodeRules<Row extends { id: number } = { id: number }> {
  /** This is batched, and gives null for what the caller may not see. */
  find(scope: Scope, id: number): Promise<Row | null>;
  /** Without these, only admins find the type in the log of changes. */
  log?: LogRules;
  /** Guests may look it up. */
  isPublic?: boolean;
  /** Gives the page in the web app to which a notification about it leads. */
  link?(row: Row, reader: Player): Link;
  /** With this, members can report it. */
  snapshot?(scope: Scope, row: Row): Snapshot | Promise<Snapshot>;
}

/** Holds what a reported thing shows to the caller. */
export interface Snapshot {
  lines: (string | null | undefined)[];
  /** This player put it up. */
  authorId: number | null;
}

export interface Link {
  path: string;
  label: string;
}

/** A notification is stored as its kind's name and values, and is worded for its reader when it is read or sent. */
export interface NotificationKind<Values> {
  name: string;
  description: string;
  isMailedByDefault?: boolean;
  /** It is neither sent nor listed while the club hides this part. */
  part?: ClubPart;
  /** It leads here once its subject is gone or hidden. */
  fallbackLink?: Link;
  /** Values are stored for 90 days, so this must go on reading those of earlier releases. */
  word(values: Values, reader: Reader): string;
}

export interface Reader {
  /** Writes an instant, which JSON holds as text, in the reader's zone. */
  formatTime(instant: string): string;
}

/** Deleting this many plain rows is one unit of work. */
export const ROWS_PER_UNIT = 10;

export interface Withdrawal {
  player: Player;
  /** This is false for a suspension. */
  isDeleting: boolean;
  /** A step may do this many units of work. One is about what passing on a session takes. */
  limit: number;
}

/** Returns how many units of work it did, and is called again until that is 0. */
export type WithdrawalStep = (tx: Transaction, withdrawal: Withdrawal, services: Services) => Promise<number>;

export interface RemovableContent {
  /** This names the things in the plural. */
  what: string;
  count(tx: Transaction, playerId: number, now: Date): Promise<number>;
  remove: WithdrawalStep;
}

/** A worker runs in the background on every server, and no worker waits for another. */
export interface Worker {
  /** The worker waits this many milliseconds between runs. */
  interval: number;
  /** Does one piece of work. If it returns true, it runs again at once. */
  run: (services: Services) => Promise<unknown>;
}
