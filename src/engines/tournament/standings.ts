import { countBy, groupBy, meanBy, memoize, sortBy, sumBy, without } from "es-toolkit";
import { getOrCreate } from "../../common/get-or-create.ts";
import { pointsAtTableOf, splitPoints, tidy } from "./place-points.ts";
import { type Competition, entrantIdsOf, hasResult, isBye, type Meeting, type Seat } from "./rounds.ts";

export interface Standing {
  entrantId: number;
  place: number;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  opponentWinRate: number;
  gameWinRate: number | null;
  opponentGameWinRate: number | null;
}

/** Says what one round gave one entrant. */
interface Outing {
  outcome: "wins" | "draws" | "losses";
  points: number;
  gamePoints: number;
  games: number;
  opponentIds: number[];
}

/** Magic's rules print this as 0.33, and its events apply a third. */
const LOWEST_RATE = 1 / 3;
const MATCH_POINTS = { wins: 3, draws: 1, losses: 0 };

function outcomeOf({ place }: Seat, { seats }: Meeting): Outing["outcome"] {
  if (place !== 1) return "losses";
  return seats.filter((seat) => seat.place === 1).length === 1 ? "wins" : "draws";
}

/** A bye is won 2-0, and a result that gives only places was of one game. */
function gamesOf(seat: Seat, meeting: Meeting): Pick<Outing, "gamePoints" | "games"> {
  if (isBye(meeting)) return { gamePoints: 6, games: 2 };
  if (seat.gamesWon === null) return { gamePoints: MATCH_POINTS[outcomeOf(seat, meeting)], games: 1 };
  const games = sumBy(meeting.seats, ({ gamesWon }) => gamesWon ?? 0) + meeting.drawnGames;
  return { gamePoints: 3 * seat.gamesWon + meeting.drawnGames, games };
}

/** Only in a Swiss is a bye a win. The knockout after a cut gives no points. */
function outingsOf({ format, tableSize, placePoints, rounds }: Competition): Map<number, Outing[]> {
  const outings = new Map<number, Outing[]>();
  const counted = rounds.filter(({ isKnockout }) => !isKnockout || format === "KNOCKOUT");
  for (const meeting of counted.flatMap(({ pairings }) => pairings)) {
    if (!hasResult(meeting) || (isBye(meeting) && format !== "SWISS")) continue;
    const places = meeting.seats.map(({ place }) => place ?? 0);
    const byPlace = tableSize === 2 ? [] : splitPoints(places, pointsAtTableOf(places.length, placePoints));
    for (const [index, seat] of meeting.seats.entries()) {
      const outcome = outcomeOf(seat, meeting);
      const opponentIds = without(entrantIdsOf(meeting), seat.entrantId);
      const points = byPlace[index] ?? MATCH_POINTS[outcome];
      getOrCreate(outings, seat.entrantId, () => []).push({ outcome, points, opponentIds, ...gamesOf(seat, meeting) });
    }
  }
  return outings;
}

type Figures = Omit<Standing, "place">;

function figuresOf(competition: Competition, outings: Map<number, Outing[]>): Figures[] {
  const isHeadToHead = competition.tableSize === 2;
  const [most, floor] = isHeadToHead ? [3, LOWEST_RATE] : [Math.max(...competition.placePoints), 0];
  const own = (id: number): Outing[] => outings.get(id) ?? [];
  const rateOf = (won: number, possible: number): number => Math.max(possible === 0 ? 0 : won / possible, floor);
  const pointsOf = (id: number): number => sumBy(own(id), ({ points }) => points);
  const winRate = memoize((id: number) => rateOf(pointsOf(id), most * own(id).length));
  const gameRate = memoize((id: number) =>
    rateOf(
      sumBy(own(id), ({ gamePoints }) => gamePoints),
      3 * sumBy(own(id), ({ games }) => games),
    ),
  );
  return competition.entrants.map(({ id }) => {
    const opponentIds = own(id).flatMap((outing) => outing.opponentIds);
    const ofOpponents = (rate: (id: number) => number): number =>
      opponentIds.length === 0 ? 0 : tidy(meanBy(opponentIds, rate));
    const ownGameRate = own(id).length === 0 ? 0 : tidy(gameRate(id));
    return {
      entrantId: id,
      points: tidy(pointsOf(id)),
      ...{ wins: 0, draws: 0, losses: 0, ...(countBy(own(id), ({ outcome }) => outcome) as object) },
      opponentWinRate: ofOpponents(winRate),
      gameWinRate: isHeadToHead ? ownGameRate : null,
      opponentGameWinRate: isHeadToHead ? ofOpponents(gameRate) : null,
    };
  });
}

/** Splits a group that is tied into smaller ones, the best first. */
type Tiebreak = (tied: Figures[]) => Figures[][];

function highest(figure: (row: Figures) => number | null): Tiebreak {
  return (tied) => {
    const groups = groupBy(tied, (row) => figure(row) ?? 0);
    return sortBy(Object.entries(groups), [([value]) => -Number(value)]).map(([, group]) => group);
  };
}

/** This is applied again to any who are still tied. */
function betweenTheTied(outings: Map<number, Outing[]>): Tiebreak {
  return function split(tied): Figures[][] {
    const isAmongThem = ({ opponentIds }: Outing): boolean =>
      tied.some(({ entrantId }) => opponentIds.includes(entrantId));
    const groups = highest(({ entrantId }) =>
      sumBy(outings.get(entrantId)?.filter(isAmongThem) ?? [], ({ points }) => points),
    )(tied);
    return groups.length === 1 ? groups : groups.flatMap(split);
  };
}

/** Each round of a knockout that an entrant has reached counts one, and so does winning their latest, or half if they then dropped. */
function progressOf({ rounds, entrants }: Competition): Map<number, number> {
  const droppedIds = new Set(entrants.filter(({ hasDropped }) => hasDropped).map(({ id }) => id));
  const worthOfWin = (id: number): number => (droppedIds.has(id) ? 0.5 : 1);
  const progress = new Map<number, number>();
  for (const [index, { pairings }] of rounds.filter(({ isKnockout }) => isKnockout).entries())
    for (const { entrantId, place } of pairings.flatMap(({ seats }) => seats))
      progress.set(entrantId, index + 1 + (place === 1 ? worthOfWin(entrantId) : 0));
  return progress;
}

/** Those who are still equal share a place. Someone who dropped before they were ever paired has none. */
export function standingsOf(competition: Competition): Standing[] {
  const { format, entrants, rounds } = competition;
  const [outings, progress] = [outingsOf(competition), progressOf(competition)];
  const byResults = [
    highest(({ points }) => points),
    ...(format === "ROUND_ROBIN" ? [betweenTheTied(outings)] : []),
    highest(({ opponentWinRate }) => opponentWinRate),
    highest(({ gameWinRate }) => gameWinRate),
    highest(({ opponentGameWinRate }) => opponentGameWinRate),
  ];
  const tiebreaks = [
    highest(({ entrantId }) => progress.get(entrantId) ?? 0),
    ...(format === "KNOCKOUT" ? [] : byResults),
  ];

  const pairedIds = new Set(rounds.flatMap(({ pairings }) => pairings.flatMap(entrantIdsOf)));
  const listed = entrants.filter(({ id, hasDropped }) => !hasDropped || pairedIds.has(id));
  const everyone = figuresOf({ ...competition, entrants: listed }, outings);
  const standings: Standing[] = [];
  for (const group of tiebreaks.reduce((groups, tiebreak) => groups.flatMap(tiebreak), [everyone])) {
    const place = standings.length + 1;
    standings.push(...group.map((figures) => ({ ...figures, place })));
  }
  return standings;
}
