// This is all that the package exports. Its types stand alone, so that no inner type becomes a promise.
import type { GraphQLSchema } from "graphql";
import type { ClassType } from "type-graphql";
import { Secret as SecretField } from "./graphql/decorators.ts";
import { Public as PublicField } from "./graphql/guard.ts";
import { createSchema as buildSchema } from "./graphql/schema.ts";
import { createGuildhall as createApp } from "./app/create-guildhall.ts";

/** Ids are numbers here, and the same digits as text in the API. */
export interface Player {
  id: number;
  username: string;
  name: string;
}

export interface Session {
  id: number;
  gameId: number;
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
export interface Events {
  "player.signedUp": { player: Player };
  "player.deleted": { player: Player };
  "session.created": { session: Session };
  "session.changed": { before: Session; after: Session };
  "session.deleted": { session: Session };
  "session.cancelled": { session: Session };
  "session.reinstated": { session: Session };
  "seat.joined": { session: Session; playerId: number; status: "SEATED" | "WAITING" };
  "seat.added": { session: Session; playerId: number };
  "seat.promoted": { session: Session; playerIds: number[] };
  "seat.left": { session: Session; playerId: number };
  "seat.removed": { session: Session; playerId: number };
  "quest.posted": { quest: { id: number; name: string; reward: number } };
  "score.changed": { player: Player; entry: { points: number; reason: string } };
  "match.ended": { match: { id: number; engine: string }; winnerIds: number[] };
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
  /** Each runs after the commit, on the server that made the change. What it throws is logged. */
  listeners?: { [Type in keyof Events]?: (event: Events[Type]) => unknown };
}

export interface Guildhall {
  /** The first sign-up needs this code, unless it is a direct local request. It is null once there is a player. */
  setupCode: string | null;
  /** Listens, starts the background work, and returns the address. */
  start(): Promise<string>;
  /** Finishes the running requests, and then closes the database. */
  stop(): Promise<void>;
}

/** Opens and migrates the database, and returns a server that has yet to start. */
export async function createGuildhall({ settings, resolvers, listeners }: GuildhallOptions = {}): Promise<Guildhall> {
  const app = await createApp({ settings, resolvers, features: [{ afterCommit: listeners }] });
  return { setupCode: app.setupCode, start: () => app.start(), stop: () => app.stop() };
}

/** Builds the schema, for code generators and snapshots. It needs no database. */
export function createSchema({ resolvers }: Pick<GuildhallOptions, "resolvers"> = {}): GraphQLSchema {
  return buildSchema(resolvers);
}

/** Opens a root field to guests. */
export function Public(): MethodDecorator {
  return PublicField();
}

/** Keeps a reply that holds this field from being stored under an `Idempotency-Key`. */
export function Secret(): MethodDecorator & PropertyDecorator {
  return SecretField();
}
