import type { ReactElement } from "react";
import type { PollDetailsFragment } from "../generated/operations.ts";
import { AnswerButtons } from "./answer-buttons.tsx";
import { nameOfOption, tallyOf } from "./wording.ts";

export function OptionList({ poll: { options, chosen, viewerCanVote } }: { poll: PollDetailsFragment }): ReactElement {
  const mostYes = Math.max(1, ...options.map(({ yes }) => yes));
  return (
    <ul className="list">
      {options.map((option) => (
        <li key={option.id}>
          <div className="body">
            <b className="title">{nameOfOption(option)}</b>
            <p className="chips muted">
              {tallyOf(option)}
              {option.id === chosen?.id && <span className="badge good">Chosen</span>}
              {!chosen && option.yes === mostYes && <span className="badge gold">Most yes</span>}
            </p>
          </div>
          {viewerCanVote && <AnswerButtons option={option} />}
        </li>
      ))}
    </ul>
  );
}
