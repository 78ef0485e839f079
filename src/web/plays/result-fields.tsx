import type { ComponentProps, ReactElement } from "react";
import type { PlayResultInput } from "../generated/operations.ts";
import { Checkbox, useDraft } from "../ui/fields.tsx";
import { Icon } from "../ui/icon.tsx";
import { AddResult } from "./add-result.tsx";
import "./plays.css";
import { readDraft, type ResultDraft, type ResultRow, RESULTS_FIELD, rowOf } from "./result-draft.ts";

interface RowProps extends Pick<ResultDraft, "hasPlaces" | "hasTeams"> {
  row: ResultRow;
  onChange: (changes: Partial<ResultRow>) => void;
  onRemove: () => void;
}

function Row({ row, hasPlaces, hasTeams, onChange, onRemove }: RowProps): ReactElement {
  const { playerId, name, isWinner } = row;
  const fieldOf = (field: "place" | "score" | "team", label: string): ComponentProps<"input"> => ({
    "aria-label": `${label} of ${name}`,
    placeholder: label,
    value: row[field],
    onChange: ({ target: { value } }) =>
      onChange({ [field]: value, ...(field === "place" && { isWinner: Number(value) === 1 }) }),
  });
  return (
    <div className="result" role="group" aria-label={name}>
      <span className="title">
        {name} {!playerId && <span className="badge">Guest</span>}
      </span>
      {hasPlaces ? (
        <input type="number" min={1} {...fieldOf("place", "Place")} />
      ) : (
        <Checkbox
          label="Won"
          checked={isWinner}
          onChange={({ target: { checked } }) => onChange({ isWinner: checked, place: checked ? "1" : "" })}
        />
      )}
      <input type="number" step="any" {...fieldOf("score", "Score")} />
      {hasTeams && <input maxLength={100} {...fieldOf("team", "Team")} />}
      <button type="button" className="button" aria-label={`Remove ${name}`} onClick={onRemove}>
        <Icon name="cross" />
      </button>
    </div>
  );
}

function describe({ rows, hasPlaces }: ResultDraft): string {
  return rows
    .map(({ name, score, place, team, isWinner }) => {
      const standing = hasPlaces ? place && `place ${place}` : isWinner && "won";
      const facts = [standing, score && `score ${score}`, team && `team ${team}`].filter(Boolean);
      return facts.length > 0 ? `${name} (${facts.join(", ")})` : name;
    })
    .join(", ");
}

/** Its form must have `RESULTS_FIELD` among its saved values. */
export function ResultFields(): ReactElement | null {
  const field = useDraft(RESULTS_FIELD);
  if (!field) return null;
  const draft = readDraft(String(field.value));
  const { rows, hasPlaces, hasTeams } = draft;
  const change = (changes: Partial<ResultDraft>): void => field.set(JSON.stringify({ ...draft, ...changes }));
  const add = (result: PlayResultInput): void =>
    change({ rows: [...rows, rowOf(result, (rows.at(-1)?.key ?? 0) + 1)] });
  return (
    <>
      <input type="hidden" name={RESULTS_FIELD} value={String(field.value)} />
      <div className="results">
        {rows.map((row) => (
          <Row
            key={row.key}
            {...{ row, hasPlaces, hasTeams }}
            onChange={(changes) => change({ rows: rows.map((each) => (each === row ? { ...row, ...changes } : each)) })}
            onRemove={() => change({ rows: rows.filter((other) => other !== row) })}
          />
        ))}
      </div>
      {field.rival !== undefined && (
        <p className="notice error">
          The results were changed to “{describe(readDraft(String(field.rival)))}” meanwhile. Saving puts yours in their
          place.{" "}
          <button type="button" className="button" onClick={() => field.set(field.rival ?? "")}>
            Take those
          </button>
        </p>
      )}
      <div className="actions">
        <Checkbox
          label="Give places"
          checked={hasPlaces}
          onChange={({ target }) => change({ hasPlaces: target.checked })}
        />
        <Checkbox label="In teams" checked={hasTeams} onChange={({ target }) => change({ hasTeams: target.checked })} />
      </div>
      <AddResult takenIds={rows.map(({ playerId }) => playerId)} onAdd={add} />
    </>
  );
}
