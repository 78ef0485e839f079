import { sumBy } from "es-toolkit";
import { MINUTE, SECOND } from "../../common/clock.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import type { Database } from "../../db/database.ts";
import { Prisma } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import {
  bestFirst,
  type Earning,
  earningsOf,
  type LeagueRow,
  rankLeague,
  totalOf,
} from "../../engines/tournament/league.ts";
import { backOff, handleUnderLease, JobQueue } from "../core/jobs.ts";
import { createLoader } from "../core/loaders.ts";
import type { Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import { sidesOf } from "../plays/play-fields.ts";
import type { League } from "./league-facts.ts";
import {
  type LeaguePlay,
  type LeagueWithGames,
  selectLeaguePlays,
  selectStandings,
  storeStandings,
} from "./leagues.sql.ts";

// A table depends on every play of its season, so it is stored, and worked out again in the background after a change.
// Until that is done, a league with few plays is worked out for each reader, and so is never behind.

const PLAYS_PER_READ = 500;
const MOST_PLAYS_FOR_A_READER = 2000;

const leagueJobs = new JobQueue<{ leagueId: number }>("leagues");

/** The rows are stored as lists, so never change their order. */
type StoredRow = [place: number, playerId: number, points: number, plays: number, wins: number];

export async function queueLeagues(
  tx: Transaction,
  { clock }: Services,
  where: Prisma.LeagueWhereInput,
): Promise<void> {
  const leagues = await tx.league.findMany({ where, select: { id: true } });
  await leagueJobs.add(tx, ...leagues.map(({ id }) => ({ payload: { leagueId: id }, runAt: clock() })));
}

export type PlayEarning = Earning & { playId: number };

async function withGames(db: Database, id: number): Promise<LeagueWithGames | null> {
  const league = await db.client.league.findUnique({ where: { id }, include: { games: true } });
  return league && { ...league, gameIds: league.games.map(({ gameId }) => gameId) };
}

/** Gives each player's earnings, or null if there are more than `most` plays. */
async function earningsIn(
  db: Database,
  league: LeagueWithGames,
  most: number,
  playerId?: number,
): Promise<Map<number, PlayEarning[]> | null> {
  const earnings = new Map<number, PlayEarning[]>();
  let page: LeaguePlay[] = [];
  let count = 0;
  do {
    page = await db.query(selectLeaguePlays(league, { limit: PLAYS_PER_READ, after: page.at(-1), playerId }), {
      isPrepared: false,
    });
    if ((count += page.length) > most) return null;
    for (const { id: playId, results } of page) {
      for (const earning of earningsOf(sidesOf(results), league))
        if (earning.playerId === (playerId ?? earning.playerId))
          getOrCreate(earnings, earning.playerId, () => []).push({ ...earning, playId });
    }
  } while (page.length === PLAYS_PER_READ);
  return earnings;
}

/** Suspended players are left out, as they are from the ratings' boards. */
async function workOut(db: Database, id: number, most: number): Promise<LeagueRow[] | null> {
  const league = await withGames(db, id);
  const earnings = league && (await earningsIn(db, league, most));
  if (!earnings) return null;
  for (const player of await db.client.player.findMany({ where: { isSuspended: true }, select: { id: true } }))
    earnings.delete(player.id);
  return rankLeague(Array.from(earnings, ([playerId, own]) => ({ playerId, ...totalOf(own, league) })));
}

export const leagueWorker = handleUnderLease(leagueJobs, {
  what: "table of a league",
  interval: SECOND,
  lease: MINUTE,
  isSerial: true,
  retryDelay: backOff({ longest: 10 * MINUTE, maxAttempts: Infinity }),
  async handle({ payload: { leagueId } }, { db }) {
    await leagueJobs.dropWaiting(db.client, "leagueId", leagueId);
    const table = (await workOut(db, leagueId, Infinity)) ?? [];
    const rows = table.map(({ place, playerId, points, plays, wins }): StoredRow => [
      place,
      playerId,
      points,
      plays,
      wins,
    ]);
    await db.transaction(async (tx) => {
      if (await lockRow(tx, "leagues", leagueId, "KEY SHARE"))
        await queryIn(tx, storeStandings(leagueId, JSON.stringify(rows)));
    });
  },
});

export interface LeagueTable {
  rows: LeagueRow[];
  isBehind: boolean;
}

async function readTable(db: Database, leagueId: number): Promise<LeagueTable> {
  const [{ isDue, rows: stored } = { isDue: true, rows: null }] = await db.query(
    selectStandings(leagueId, leagueJobs.name),
  );
  const rows = ((stored ?? []) as StoredRow[]).map(([place, playerId, points, plays, wins]) => ({
    place,
    playerId,
    points,
    plays,
    wins,
  }));
  // A league with this many wins has too many plays, which spares its readers the attempt.
  const isLarge = sumBy(rows, ({ wins }) => wins) > 2 * MOST_PLAYS_FOR_A_READER;
  const fresh = isDue && !isLarge ? await workOut(db, leagueId, MOST_PLAYS_FOR_A_READER) : null;
  return { rows: fresh ?? rows, isBehind: isDue && !fresh };
}

export const tableByLeagueId = createLoader<number, LeagueTable>(
  ({ db }, ids) => Promise.all(ids.map((id) => readTable(db, id))),
  {
    groupOf: String,
  },
);

/** Returns a player's earnings in a league, the best first. */
export async function earningsOfPlayer({ db }: Services, { id }: League, playerId: number): Promise<PlayEarning[]> {
  const league = await withGames(db, id);
  return bestFirst((league && (await earningsIn(db, league, Infinity, playerId)))?.get(playerId) ?? []);
}
