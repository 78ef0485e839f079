import { type ReactElement, useState } from "react";
import type { PlayResultInput } from "../generated/operations.ts";
import { Checkbox } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Icon } from "../ui/icon.tsx";
import { AddResult } from "./add-result.tsx";
import "./plays.css";

/** Reads `ResultFields`. Each row's fields have its key behind their names. */
export function resultsIn(values: Values): PlayResultInput[] {
  return values.list("row").map((key) => ({
    playerId: values.optional(`playerId${key}`),
    name: values.optional(`name${key}`),
    score: values.number(`score${key}`),
    place: values.number(`place${key}`),
    team: values.optional(`team${key}`),
    isWinner: values.has(`isWinner${key}`),
  }));
}

interface RowProps {
  row: PlayResultInput & { key: number };
  hasPlaces: boolean;
  hasTeams: boolean;
  onRemove: () => void;
}

function Row({
  row: { key, playerId, name, score, place, team, isWinner },
  hasPlaces,
  hasTeams,
  onRemove,
}: RowProps): ReactElement {
  const fieldOf = (field: string, label: string, value: unknown): object => ({
    name: `${field}${key}`,
    "aria-label": `${label} of ${name}`,
    placeholder: label,
    defaultValue: value ?? "",
  });
  return (
    <div className="result" role="group" aria-label={name ?? ""}>
      <input type="hidden" name="row" value={key} />
      <input type="hidden" name={`playerId${key}`} value={playerId ?? ""} />
      <input type="hidden" name={`name${key}`} value={name ?? ""} />
      <span className="title">
        {name} {!playerId && <span className="badge">Guest</span>}
      </span>
      {hasPlaces ? (
        <input type="number" min={1} {...fieldOf("place", "Place", place)} />
      ) : (
        <Checkbox name={`isWinner${key}`} label="Won" defaultChecked={isWinner} />
      )}
      <input type="number" step="any" {...fieldOf("score", "Score", score)} />
      {hasTeams && <input maxLength={100} {...fieldOf("team", "Team", team)} />}
      <button type="button" className="button" aria-label={`Remove ${name}`} onClick={onRemove}>
        <Icon name="cross" />
      </button>
    </div>
  );
}

export function ResultFields({ initial }: { initial: PlayResultInput[] }): ReactElement {
  const [rows, setRows] = useState(() => initial.map((result, key) => ({ ...result, key })));
  const [nextKey, setNextKey] = useState(initial.length);
  const [hasPlaces, setHasPlaces] = useState(initial.some(({ place }) => place));
  const [hasTeams, setHasTeams] = useState(initial.some(({ team }) => team));
  function add(result: PlayResultInput): void {
    setRows([...rows, { ...result, key: nextKey }]);
    setNextKey(nextKey + 1);
  }
  return (
    <>
      <div className="results">
        {rows.map((row) => (
          <Row
            key={row.key}
            {...{ row, hasPlaces, hasTeams }}
            onRemove={() => setRows(rows.filter((other) => other !== row))}
          />
        ))}
      </div>
      <div className="actions">
        <Checkbox label="Give places" checked={hasPlaces} onChange={({ target }) => setHasPlaces(target.checked)} />
        <Checkbox label="In teams" checked={hasTeams} onChange={({ target }) => setHasTeams(target.checked)} />
      </div>
      <AddResult takenIds={rows.map(({ playerId }) => playerId)} onAdd={add} />
    </>
  );
}
