import { z } from "zod";
import { notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { optionalId, parseInput } from "../../common/input.ts";
import { groupBy } from "../../common/maps.ts";
import type { Transaction } from "../../db/database.ts";
import type { Match, MatchPlayer } from "../../db/generated/client.ts";
import { MatchStatus } from "../../db/generated/enums.ts";
import { allOf, batchOf, given, type Sql, sql } from "../../db/sql.ts";
import { alignRows, batched } from "../core/batched.ts";
import { hasAny } from "../core/filters.ts";
import { type Page, type PageArgs, paged } from "../core/paged.ts";
import { type Player, PLAYER_COLUMNS } from "../core/player.ts";
import { actorOf, isAdmin, type Scope } from "../core/scope.ts";
import { VIEWER_CAN_SEE } from "../sessions/session-access.ts";

export type { Match, MatchStatus };

function isPlayedBy(playerId: Sql | number): Sql {
  return sql`EXISTS (SELECT FROM match_players WHERE "matchId" = m.id AND "playerId" = ${playerId})`;
}

/** Whether `key.viewer` can see the match `m`. Every read uses it. */
const VIEWER_CAN_WATCH = sql`(
  CASE WHEN m."sessionId" IS NULL THEN NOT m."isHidden"
    ELSE EXISTS (SELECT FROM sessions s WHERE s.id = m."sessionId" AND ${VIEWER_CAN_SEE}) END
  OR ${isPlayedBy(sql`key.viewer`)}
  OR EXISTS (SELECT FROM players WHERE id = key.viewer AND role = 'ADMIN'))`;

const matchFilter = z.object({ playerId: optionalId, gameId: optionalId, status: z.enum(MatchStatus).nullish() });

const matches = paged<Match, z.output<typeof matchFilter> & { isInSession: boolean; seesAll: boolean }>({
  isPerViewer: true,
  rows: ({ playerId, gameId, status, isInSession, seesAll }) =>
    sql`SELECT * FROM matches m WHERE ${allOf(
      isInSession && sql`m."sessionId" = key.parent`,
      !seesAll && VIEWER_CAN_WATCH,
      given(playerId, isPlayedBy),
      given(gameId, (id) => sql`m."gameId" = ${id}`),
      given(status, (value) => sql`m.status = ${value}::match_status`),
    )}`,
  needsOwnPlan: ({ gameId, status }) => hasAny({ gameId, status }),
  order: () => ({ name: "matches", direction: "DESC", keys: [["id", "int"]] }),
});

export function listMatches(
  scope: Scope,
  args: PageArgs & { filter?: z.input<typeof matchFilter> | null },
  sessionId?: number,
): Promise<Page<Match>> {
  const filter = parseInput(matchFilter, args.filter ?? {});
  const criteria = { ...filter, isInSession: sessionId !== undefined, seesAll: isAdmin(actorOf(scope)) };
  return matches(scope, criteria, args, sessionId);
}

interface Viewing {
  id: number;
  viewer: number;
}

function identify({ id, viewer }: Viewing): string {
  return `${id} ${viewer}`;
}

function selectVisible(viewings: Viewing[]): Sql {
  return sql`
    SELECT m.*, key.viewer
    FROM unnest(${viewings.map(({ id }) => id)}::int[], ${viewings.map(({ viewer }) => viewer)}::int[]) AS key(id, viewer)
    JOIN matches m ON m.id = key.id WHERE ${VIEWER_CAN_WATCH}`;
}

const visibleMatch = batched<Viewing, Match | null>(
  async ({ db }, viewings) => {
    const rows = await db.query<Match & Viewing>(selectVisible(viewings));
    return alignRows(viewings.map(identify), rows, identify);
  },
  { identify },
);

export function findMatch(scope: Scope, id: string): Promise<Match | null> {
  return visibleMatch(scope, { id: parseId(id), viewer: actorOf(scope).id });
}

/** Every change to a match takes this lock. A hidden match is refused exactly as an unknown one is. */
export async function lockMatch(tx: Transaction, actor: Player, id: string): Promise<Match> {
  const [match] = await tx.$queryRaw<Match[]>`
    ${selectVisible([{ id: parseId(id), viewer: actor.id }])} FOR NO KEY UPDATE OF m`;
  if (!match) throw notFound("match");
  return match;
}

export async function playerIdsOf(tx: Transaction, match: Match): Promise<number[]> {
  return (await tx.matchPlayer.findMany({ where: { matchId: match.id } })).map(({ playerId }) => playerId);
}

type Contestant = Player & Pick<MatchPlayer, "matchId" | "isWinner">;

export const playersOfMatch = batched<number, Contestant[]>(async ({ db }, matchIds) => {
  const rows = await db.query<Contestant>(sql`
    SELECT ${PLAYER_COLUMNS}, link."matchId", link."isWinner" FROM match_players link JOIN players p ON p.id = link."playerId"
    WHERE link."matchId" = ANY(${batchOf(matchIds)}) ORDER BY link.seat`);
  const byMatch = groupBy(rows, ({ matchId }) => matchId);
  return matchIds.map((id) => byMatch.get(id) ?? []);
});

export async function winnersOfMatch(scope: Scope, matchId: number): Promise<Player[]> {
  return (await playersOfMatch(scope, matchId)).filter(({ isWinner }) => isWinner);
}
