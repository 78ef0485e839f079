import { z } from "zod";
import { MINUTE, plus } from "../../common/clock.ts";
import { optionalId, parseInput } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import { allOf, batchOf, given, type Sql, sql } from "../../db/sql.ts";
import { contains, idsFilter, textFilter } from "../core/filters.ts";
import type { Order } from "../core/order.ts";
import { type Page, type PageArgs, paged } from "../core/paged.ts";
import { actorOf, isAdmin, type Scope } from "../core/scope.ts";
import { gameConditions, gameFilter } from "../games/game-reads.ts";
import { fewSessionsOf } from "./few-sessions.ts";
import { VIEWER_CAN_SEE } from "./session-access.ts";
import { MAX_DURATION_MINUTES } from "./session-facts.ts";

export type SessionOrder = "EARLIEST" | "LATEST";

const BY_START: Order<Session>["keys"] = [
  ["startsAt", "timestamptz"],
  ["id", "int"],
];
const ORDERS: Record<SessionOrder, Order<Session>> = {
  EARLIEST: { name: "earliest sessions", direction: "ASC", keys: BY_START },
  LATEST: { name: "latest sessions", direction: "DESC", keys: BY_START },
};

/** What counts as a player's sessions. */
export function isOwnedOrSeated(playerId: Sql): Sql {
  return sql`s.id IN (
    SELECT "sessionId" FROM participants WHERE "playerId" = ${playerId} AND status = 'SEATED'
    UNION SELECT id FROM sessions WHERE "ownerId" = ${playerId})`;
}

const IS_WAITING = sql`s.id IN (SELECT "sessionId" FROM participants WHERE "playerId" = key.viewer AND status = 'WAITING')`;

const PARENTS = {
  none: null,
  game: sql`s."gameId" = key.parent`,
  player: isOwnedOrSeated(sql`key.parent`),
};

const sessionFilter = z.object({
  ids: idsFilter,
  gameId: optionalId,
  gameName: textFilter,
  developer: textFilter,
  genres: gameFilter.shape.genres,
  date: z.date().nullish(),
  from: z.date().nullish(),
  to: z.date().nullish(),
  state: z.enum(["OPEN", "CLOSED"]).nullish(),
  hasEnded: z.boolean().nullish(),
  playerId: optionalId,
  username: textFilter,
  ownerId: optionalId,
  seriesId: textFilter,
  viewerIsWaiting: z.boolean().nullish(),
});

type SessionFilter = z.output<typeof sessionFilter>;

export interface SessionListArgs extends PageArgs {
  filter?: z.input<typeof sessionFilter> | null;
  orderBy: SessionOrder;
}

function conditionOnGame({ gameName, developer, genres }: SessionFilter): Sql | null {
  const conditions = gameConditions({ name: gameName, developer, genres });
  return conditions.length === 0 ? null : allOf(...conditions);
}

function conditions(filter: SessionFilter, now: Date): (Sql | null)[] {
  // The bound on the start follows from the one on the end, and lets the index skip the past.
  const isComing = sql`s."endsAt" > ${now} AND s."startsAt" > ${plus(now, -MAX_DURATION_MINUTES * MINUTE)}`;
  const isOpen = sql`${isComing} AND s."playerCount" < s.capacity`;
  return [
    given(filter.ids, (ids) => sql`s.id = ANY(${ids}::int[])`),
    given(filter.gameId, (id) => sql`s."gameId" = ${id}`),
    given(conditionOnGame(filter), (ofGame) => sql`s."gameId" IN (SELECT id FROM games g WHERE ${ofGame})`),
    given(filter.date, (date) => sql`s.date = ${date}::date`),
    given(filter.from, (from) => sql`s."startsAt" >= ${from}`),
    given(filter.to, (to) => sql`s."startsAt" < ${to}`),
    given(filter.state, (state) => (state === "OPEN" ? isOpen : sql`NOT (${isOpen})`)),
    given(filter.hasEnded, (hasEnded) => (hasEnded ? sql`s."endsAt" <= ${now} AND s."startsAt" < ${now}` : isComing)),
    given(filter.playerId, (id) => seats(sql`"playerId" = ${id}`)),
    given(contains(filter.username, `"usernameSearch"`), (matches) =>
      seats(sql`"playerId" IN (SELECT id FROM players WHERE ${matches})`),
    ),
    given(filter.ownerId, (id) => sql`s."ownerId" = ${id}`),
    given(filter.seriesId, (id) => sql`s."seriesId" = ${id}`),
    given(filter.viewerIsWaiting, (isWaiting) => (isWaiting ? IS_WAITING : sql`NOT (${IS_WAITING})`)),
  ];
}

function seats(whom: Sql): Sql {
  return sql`s.id IN (SELECT "sessionId" FROM participants WHERE status = 'SEATED' AND ${whom})`;
}

interface Criteria {
  of: keyof typeof PARENTS;
  filter: SessionFilter;
  /** Where it is known, a short list that holds every session that fits. */
  among: number[] | null;
  orderBy: SessionOrder;
  seesAll: boolean;
}

const sessions = paged<Session, Criteria>({
  isPerViewer: true,
  rows: ({ of, filter, among, seesAll }, now) =>
    sql`SELECT * FROM sessions s WHERE ${allOf(
      PARENTS[of],
      among && sql`s.id = ANY(${batchOf(among)})`,
      !seesAll && VIEWER_CAN_SEE,
      ...conditions(filter, now),
    )}`,
  needsOwnPlan: ({ filter }) => !!(filter.gameName || filter.developer || filter.username),
  order: ({ orderBy }) => ORDERS[orderBy],
});

export async function listSessions(
  scope: Scope,
  args: SessionListArgs,
  parent?: { of: "game" | "player"; id: number },
): Promise<Page<Session>> {
  const filter = parseInput(sessionFilter, args.filter ?? {});
  // Lists that differ only in their parent share a statement.
  if (!parent && filter.gameId) [parent, filter.gameId] = [{ of: "game", id: filter.gameId }, null];
  const ofGame = parent || filter.ids ? null : conditionOnGame(filter);
  const among = ofGame && (await fewSessionsOf(scope, ofGame));
  return sessions(
    scope,
    { of: parent?.of ?? "none", filter, among, orderBy: args.orderBy, seesAll: isAdmin(actorOf(scope)) },
    args,
    parent?.id,
  );
}
