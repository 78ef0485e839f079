import { partition } from "es-toolkit";
import type { ReactElement } from "react";
import { describeGame } from "../games/game-facts.tsx";
import { type Options, Select } from "../ui/fields.tsx";
import { count } from "../ui/format.ts";
import type { Choosing } from "./import-choices.tsx";
import type { NameMatch } from "./import-request.ts";

function hasOtherDeveloper({ developer, candidates }: NameMatch): boolean {
  return candidates.some((game) => developer && game.developer && game.developer !== developer);
}

/** Shows the games that were matched by name, asks where several fit, and lets the user overrule any. */
export function NameMatches({ choices, report, onChange }: Choosing<{ matches: NameMatch[] }>): ReactElement {
  const [questions, settled] = partition(report?.matches ?? [], ({ isQuestion }) => isQuestion);
  function fieldOf(match: NameMatch): ReactElement {
    const { key, candidates, choice } = match;
    const options: Options = candidates.map((game) => [game.id, describeGame(game)]);
    return (
      <Select
        key={key}
        name={key}
        label={`${describeGame(match)} is`}
        options={[
          ...(choice === null ? ([["", "Choose one"]] satisfies Options) : []),
          ...options,
          ["new", "Another game: add it"],
        ]}
        value={choices.answers?.[key] ?? choice ?? ""}
        onChange={({ target }) => onChange({ ...choices, answers: { ...choices.answers, [key]: target.value } })}
      />
    );
  }
  return (
    <>
      {questions.length > 0 && <div className="stack">{questions.map(fieldOf)}</div>}
      {settled.length > 0 && (
        <details open={settled.some(hasOtherDeveloper)}>
          <summary>{count(settled.length, "game")} found in the catalogue by name</summary>
          <div className="stack">{settled.map(fieldOf)}</div>
        </details>
      )}
    </>
  );
}
