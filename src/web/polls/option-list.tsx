import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { DeletePollOption, type PollDetailsFragment, type PollTallyFragment } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { AnswerButtons } from "./answer-buttons.tsx";
import { nameOfOption, tallyOf } from "./wording.ts";

function RemoveButton({ option }: { option: PollTallyFragment }): ReactElement {
  const mutate = useMutate();
  return (
    <Action
      confirm={{ question: `Remove “${nameOfOption(option)}”?`, consequence: "Its answers go with it." }}
      run={() => mutate(DeletePollOption, { id: option.id })}
    >
      Remove
    </Action>
  );
}

export function OptionList({ poll }: { poll: PollDetailsFragment }): ReactElement {
  const { options, chosen, viewerCanVote, viewerCanManage } = poll;
  const mostYes = Math.max(1, ...options.map(({ yes, hasPassed }) => (hasPassed ? 0 : yes)));
  return (
    <ul className="list">
      {options.map((option) => (
        <li key={option.id}>
          <div className="body">
            <b className="title">{nameOfOption(option)}</b>
            <p className="chips muted">
              {tallyOf(option)}
              {option.id === chosen?.id && <span className="badge good">Chosen</span>}
              {!chosen && option.hasPassed && <span className="badge">Has passed</span>}
              {!chosen && !option.hasPassed && option.yes === mostYes && <span className="badge gold">Most yes</span>}
            </p>
          </div>
          {viewerCanVote && !option.hasPassed && <AnswerButtons option={option} />}
          {viewerCanManage && !chosen && options.length > 1 && <RemoveButton option={option} />}
        </li>
      ))}
    </ul>
  );
}
