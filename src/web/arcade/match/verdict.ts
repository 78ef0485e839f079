import type { MatchDetailsFragment } from "../../generated/operations.ts";
import { count } from "../../ui/format.ts";
import { namesOfWinners } from "../match-row.tsx";

export function verdictOf(match: MatchDetailsFragment, viewerId: string): string {
  const { status, winners, winnerCount } = match;
  if (status === "ABANDONED") return "The match was abandoned.";
  if (winnerCount === 0) return "The match is over, with no winner.";
  if (!winners.some(({ id }) => id === viewerId))
    return `${namesOfWinners(match).replace(/^a former/, "A former")} won.`;
  return winnerCount === 1 ? "You won!" : "You share the win!";
}

/** Tells one of its players why they lost a match. It returns null if they did not. */
export function whyLost({ status, winners, view, turn }: MatchDetailsFragment, playerId: string): string | null {
  if (status !== "FINISHED" || winners.some(({ id }) => id === playerId)) return null;
  if (view.__typename !== "BallWarView") return `It reached the limit of ${count(turn, "turn")}.`;
  const { score = 0, isOut } = view.scores.find((entry) => entry.playerId === playerId) ?? {};
  if (isOut) return "Your last ball was eaten by a larger one, or touched one that kills.";
  const best = Math.max(...view.scores.filter((entry) => !entry.isOut).map((entry) => entry.score));
  const needed = view.targetScore
    ? `${view.targetScore.toLocaleString()} were needed`
    : `the best had ${best.toLocaleString()}`;
  return `Time ran out when you had ${count(score, "point")}, and ${needed}.`;
}
