import type { Answer, PollChoiceFragment, PollRowFragment, PollTallyFragment } from "../generated/operations.ts";
import { formatDayAndTime, joinWithDots } from "../ui/format.ts";

export const ANSWER_WORDS: Record<Answer, string> = { YES: "Yes", MAYBE: "Maybe", NO: "No" };

export function nameOfOption({ startsAt, game }: PollChoiceFragment): string {
  return joinWithDots(startsAt && formatDayAndTime(startsAt), game?.name);
}

/** Says what was chosen, or else how long there is to vote. */
export function progressOf({ chosen, isClosed, closesAt }: PollRowFragment): string | null {
  if (chosen) return `Chosen: ${nameOfOption(chosen)}`;
  if (isClosed) return "Nothing chosen";
  return closesAt ? `Voting ends ${formatDayAndTime(closesAt)}` : null;
}

export function tallyOf({ yes, maybe, no }: PollTallyFragment): string {
  return `${yes} yes, ${maybe} maybe, ${no} no`;
}
