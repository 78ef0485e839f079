import type { Answer, PollChoiceFragment, PollRowFragment, PollTallyFragment } from "../generated/operations.ts";
import { formatDayAndTime, joinWithDots } from "../ui/format.ts";

export const ANSWER_WORDS: Record<Answer, string> = { YES: "Yes", MAYBE: "Maybe", NO: "No" };

export function nameOfOption({ startsAt, game }: PollChoiceFragment): string {
  return joinWithDots(startsAt && formatDayAndTime(startsAt), game?.name);
}

/** Says why a poll can no longer change its session, or returns null if it can. */
export function obstacleOf({ isForSession, session }: PollRowFragment): string | null {
  if (!isForSession) return null;
  return session?.isCancelled ? "Its session is cancelled" : session?.hasEnded ? "Its session has ended" : null;
}

/** Says what was chosen, or else how long there is to vote. */
export function progressOf(poll: PollRowFragment): string | null {
  const { chosen, isClosed, closesAt } = poll;
  if (chosen) return `Chosen: ${nameOfOption(chosen)}`;
  if (isClosed) return obstacleOf(poll) ?? "Nothing chosen";
  return closesAt ? `Voting ends ${formatDayAndTime(closesAt)}` : null;
}

export function tallyOf({ yes, maybe, no }: PollTallyFragment): string {
  return `${yes} yes, ${maybe} maybe, ${no} no`;
}
