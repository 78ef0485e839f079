import { sortBy, uniq } from "es-toolkit";
import type { Gamma } from "openskill";
import { pace } from "../../common/pace.ts";
import type { Rating } from "../../db/generated/client.ts";
import { hasPlaces, sidesOf } from "./play-fields.ts";
import type { RatedPlay, RatedResult } from "./ratings.sql.ts";

/** A newcomer's μ − 3σ is 0, and is shown as this. A first win of a duel adds about 140. */
const BASE_RATING = 1000;
const POINTS_PER_UNIT = 40;
/** The model rates a duel with each other side. Unscaled, one play of twenty would leave no doubt about anyone's skill. */
const MAX_DUELS_PER_PLAY = 7;

/** Lists a play's sides, each with its rank, in an order that does not depend on how they were entered. */
type Contest = { rank: number; playerIds: number[] }[];

/** Returns null for a play in which the members did not compete, such as one that they all won or all lost. */
function contestOf(results: RatedResult[]): Contest | null {
  const byPlace = hasPlaces(results);
  const sides = sidesOf(results).map((side) => {
    const { place, isWinner } = side[0] as RatedResult;
    const playerIds = side.map(({ playerId }) => playerId).sort((one, other) => one - other);
    // Those who were given no place share the last.
    return { rank: byPlace ? (place ?? Number.MAX_SAFE_INTEGER) : isWinner ? 1 : 2, playerIds };
  });
  if (sides.length < 2 || (!byPlace && uniq(sides.map(({ rank }) => rank)).length < 2)) return null;
  return sortBy(sides, ["rank", ({ playerIds }) => playerIds[0]]);
}

/** Rates one game's players from its plays. Plays at the same instant are ordered by their content. */
export async function replayRatings(gameId: number, plays: AsyncIterable<RatedPlay> | RatedPlay[]): Promise<Rating[]> {
  // The library takes some 20 MB, which a community that confirms no play never spends.
  const { ordinal, rate, rating: unrated } = await import("openskill");
  // The default model can rate a loser above two winners who tie.
  const { bradleyTerryFull: model } = await import("openskill/models");
  const yieldIfDue = pace();
  const history: { time: number; contest: Contest; content: string }[] = [];
  for await (const { playedAt, results } of plays) {
    await yieldIfDue();
    const contest = contestOf(results);
    if (contest) history.push({ time: playedAt.getTime(), contest, content: JSON.stringify(contest) });
  }

  const skills = new Map<number, Pick<Rating, "mu" | "sigma" | "ratedPlays">>();
  for (const { contest } of sortBy(history, ["time", "content"])) {
    await yieldIfDue();
    const teams = contest.map(({ playerIds }) => playerIds.map((id) => skills.get(id) ?? unrated()));
    const weight = Math.min(1, MAX_DUELS_PER_PLAY / (contest.length - 1));
    const gamma: Gamma = (c, _sides, _mu, sigmaSquared) => (weight * Math.sqrt(sigmaSquared)) / c;
    const rated = rate(teams, { model, gamma, rank: contest.map(({ rank }) => rank) }).flat();
    for (const [index, id] of contest.flatMap(({ playerIds }) => playerIds).entries()) {
      const { mu, sigma } = rated[index] as (typeof rated)[number];
      const before = skills.get(id) ?? { ...unrated(), ratedPlays: 0 };
      skills.set(id, { mu: weight * mu + (1 - weight) * before.mu, sigma, ratedPlays: before.ratedPlays + 1 });
    }
  }
  return [...skills].map(([playerId, skill]) => {
    return { gameId, playerId, ...skill, rating: Math.round(BASE_RATING + POINTS_PER_UNIT * ordinal(skill)) };
  });
}
