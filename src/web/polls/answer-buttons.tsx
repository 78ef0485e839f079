import { type ReactElement, useRef, useState } from "react";
import { failureOf } from "../client/failure.ts";
import { useMutate } from "../client/use-mutate.ts";
import { type Answer, CastVote, type PollTallyFragment } from "../generated/operations.ts";
import { toast } from "../ui/toast.tsx";
import { ANSWER_WORDS, nameOfOption } from "./wording.ts";

const ANSWERS: Answer[] = ["YES", "MAYBE", "NO"];

/** An answer shows at once. Pressing it again takes it back. */
export function AnswerButtons({ option }: { option: PollTallyFragment }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const [unsent, setUnsent] = useState<{ answer: Answer | null }>();
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const shown = unsent ? unsent.answer : option.viewerAnswer;

  function give(answer: Answer | null): void {
    const vote = { answer };
    setUnsent(vote);
    // A quick change of mind waits its turn, so that the server keeps the last answer.
    queue.current = queue.current
      .then(() => mutate(CastVote, { optionId: option.id, answer }))
      .catch((error: unknown) => toast(failureOf(error).message, "error"))
      .finally(() => setUnsent((latest) => (latest === vote ? undefined : latest)));
  }

  return (
    <div className="segments answers" role="group" aria-label={nameOfOption(option)}>
      {ANSWERS.map((answer) => (
        <button
          key={answer}
          className={answer.toLowerCase()}
          aria-pressed={answer === shown}
          onClick={() => give(answer === shown ? null : answer)}
        >
          {ANSWER_WORDS[answer]}
        </button>
      ))}
    </div>
  );
}
