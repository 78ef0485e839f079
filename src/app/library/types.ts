import type { ApolloServerPlugin } from "@apollo/server";
import type { ClassType } from "type-graphql";

// These are promised for good. They stand alone, so that no inner type becomes a promise.

/** Ids are numbers here, and the same digits as text in the API. */
export interface Player {
  id: number;
  username: string;
  name: string;
}

/** `gameId` is that of a stand-in for an open night, except in a plug-in, where it is null. */
export interface Session<GameId = number> {
  id: number;
  gameId: GameId;
  ownerId: number | null;
  title: string | null;
  startsAt: Date;
  endsAt: Date;
  capacity: number;
  playerCount: number;
  visibility: "PUBLIC" | "PRIVATE";
  isCancelled: boolean;
}

/** Listeners hear of private sessions too. */
export interface Events<GameId = number> {
  "player.signedUp": { player: Player };
  "player.deleted": { player: Player };
  "session.created": { session: Session<GameId> };
  "session.changed": { before: Session<GameId>; after: Session<GameId> };
  "session.deleted": { session: Session<GameId> };
  "session.cancelled": { session: Session<GameId> };
  "session.reinstated": { session: Session<GameId> };
  "seat.joined": { session: Session<GameId>; playerId: number; status: "SEATED" | "WAITING" };
  "seat.added": { session: Session<GameId>; playerId: number };
  "seat.promoted": { session: Session<GameId>; playerIds: number[] };
  "seat.left": { session: Session<GameId>; playerId: number };
  "seat.removed": { session: Session<GameId>; playerId: number };
  "quest.posted": { quest: { id: number; name: string; reward: number } };
  "score.changed": { player: Player; entry: { points: number; reason: string } };
  "match.ended": { match: { id: number; engine: string }; winnerIds: number[] };
}

/** Every event has these. `actor` is null for a guest, the operator or the server itself. */
export interface Cause {
  actor: Player | null;
  at: Date;
}

/** A listener to one of these gets a `Change`. The manual's page on the log of changes says when each occurs. */
export type ChangeType =
  | `announcement.${"posted" | "changed" | "deleted"}`
  | "backup.downloaded"
  | "club.changed"
  | `invitation.${"linkMade" | "revoked"}`
  | "invitations.sent"
  | "passwordReset.issued"
  | "report.resolved"
  | `comment.${"posted" | "changed" | "deleted"}`
  | `game.${"created" | "changed" | "deleted" | "stale"}`
  | `${"genre" | "region"}.${"renamed" | "deleted"}`
  | "region.created"
  | `guest.${"added" | "removed"}`
  | `match.${"started" | "adjusted" | "changed" | "deleted"}`
  | `${"picture" | "shelf"}.changed`
  | `play.${"logged" | "corrected" | "changed" | "confirmed" | "unconfirmed" | "disowned" | "deleted" | "stale"}`
  | `player.${"changed" | "approved" | "turnedDown" | "roleChanged" | "noteChanged"}`
  | `player.${"suspended" | "unsuspended" | "contentRemoved"}`
  | `poll.${"created" | "changed" | "deadlineReached" | "closed" | "deleted"}`
  | `quest.${"changed" | "deleted"}`
  | `table.${"opened" | "changed" | "deleted"}`
  | `${"tournament" | "league"}.${"created" | "changed" | "deleted"}`
  | `scenario.${"created" | "deleted"}`
  | `series.${"created" | "changed" | "regularChanged" | "deleted"}`
  | `session.${"cohostChanged" | "inviteCodeReset" | "playerRemoved" | "rosterChanged" | "transferred"}`;

/** This is an entry of the log of changes, as an admin gets it. */
export interface Change extends Cause {
  type: string;
  /** These are the subject's number within its type, and its `nodeId`. */
  id: number;
  subjectId: string;
}

/** `@Ctx()` gives a resolver this. `caller` is null only in or under a `@Public()` field. */
export interface Context {
  caller: { player: Player & { role: string } } | null;
}

export interface GuildhallOptions {
  /** Settings are named as their environment variables are. The process's own environment is not read. */
  settings?: Record<string, string | undefined>;
  /** These TypeGraphQL classes are added to the schema. Their root fields need a token unless they are `@Public()`. */
  resolvers?: ClassType[];
  /** Each runs after the commit, on one server. What it throws is logged. */
  listeners?: { [Type in keyof Events]?: (event: Events[Type] & Cause) => unknown } & Partial<
    Record<ChangeType, (change: Change) => unknown>
  >;
  plugins?: Plugin[];
}

export interface Guildhall {
  /** The first sign-up needs this code, unless it is a direct local request. It is null once there is a player. */
  setupCode: string | null;
  /** Listens, starts the background work, and returns the address. */
  start(): Promise<string>;
  /** Finishes the running requests, and then closes the database. */
  stop(): Promise<void>;
}

/** Adds a feature from outside. The manual's page on plug-ins has an example. */
export interface Plugin {
  /** Its tables are in the PostgreSQL schema `plugin_<name>`, so never change it. */
  name: string;
  /** Each SQL script runs once, in this order. Add to them, and never edit or remove one. */
  migrations?: { name: string; script: string }[];
  /** Declares each of its tables, by a name such as `plugin_lifts.lifts`. */
  tables?: Record<string, Table>;
  resolvers?: ClassType[];
  apolloPlugins?: ApolloServerPlugin<Context>[];
  /** Finds each of its types that implements `Node`, or gives null if the caller may not see it. */
  nodes?: Record<string, (scope: Scope, id: number) => Promise<{ id: number } | null>>;
  /** Names the events that it records. */
  events?: string[];
  /** Each runs in the write's transaction. What it throws undoes the write. */
  listeners?: {
    [Type in keyof Events]?: (tx: Transaction, event: Events<number | null>[Type] & Cause) => unknown;
  } & Record<string, (tx: Transaction, event: never) => unknown>;
  notificationKinds?: Record<string, NotificationKind>;
}

export type Table = {
  /** Says for each column that names a player what happens with their account, and how `myData` lists the rows. */
  personal?: Record<string, { onDelete: "DELETE" | "SET NULL"; myData: string; omit?: string[] }>;
  /** A row is deleted once the time in this column lies `after` milliseconds in the past. */
  expiry?: { column: string; after?: number };
} & (
  | {
      /** `insert` refuses a row for a member who is named in this column of `max` rows already. */
      quota: { column: string; max: number; what: string };
    }
  | {
      /** Says what keeps one member from filling the table. */
      limitedBy: string;
    }
);

export interface NotificationKind {
  description: string;
  isMailedByDefault?: boolean;
  /** Words the stored values for one reader. `formatTime` writes an instant in their zone. */
  word(values: never, reader: { formatTime(instant: string): string }): string;
}

/** `@PluginScope()` gives a resolver this. Its reads must not be used inside a transaction. */
export interface Scope {
  /** Runs SQL, with `$1`, `$2` and so on for the values. */
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
  /** Returns the rows that have this id in a column, in the order of the first column. Calls are batched. */
  rowsBy<Row>(table: string, column: string, id: number): Promise<Row[]>;
  findPlayer(id: number | null): Promise<Player | null>;
  /** Returns null if the caller may not see it. */
  findSession(id: number): Promise<Session<number | null> | null>;
  /** Runs a mutation's work as the caller, once for each `Idempotency-Key`. Return what the mutation returns. */
  transaction<Result>(work: (tx: Transaction, actor: Player) => Promise<Result>): Promise<Result>;
}

/** Says how the actor stands to a session. */
export interface LockedSession {
  session: Session<number | null>;
  isSeated: boolean;
  wasRemoved: boolean;
  /** They are one of its hosts, or an admin. */
  canManage: boolean;
}

export interface Transaction extends Pick<Scope, "query"> {
  /** Checks the table's quota, and returns the row as it is stored. */
  insert<Row>(table: string, row: Partial<Row>): Promise<Row>;
  /** Keeps the session and its seats from changing. If the actor may not see it, that `thing` is not found. */
  lockSession(id: number, thing?: string): Promise<LockedSession>;
  recordEvent(type: string, payload: object): Promise<void>;
  /** The values may name the player in `namedId` and no other, since they are deleted with that account. */
  notify(
    playerIds: number[],
    message: { kind: string; values: object; subject: { type: string; id: number } | null; namedId?: number },
  ): Promise<void>;
}
