import { X } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import type { PlayResultInput } from "../generated/operations.ts";
import { Checkbox, ProblemAt, useDraft } from "../ui/fields.tsx";
import { AddResult } from "./add-result.tsx";
import "./plays.css";
import { readDraft, type ResultDraft, type ResultRow, RESULTS_FIELD, rowOf } from "./result-draft.ts";

const LABELS = { name: "The name", place: "Place", score: "Score", team: "Team" };

interface RowProps extends Pick<ResultDraft, "hasPlaces" | "hasTeams"> {
  row: ResultRow;
  /** This is where the server's input has the row. */
  path: string;
  onChange: (changes: Partial<ResultRow>) => void;
  onRemove: () => void;
}

function Row({ row, path, hasPlaces, hasTeams, onChange, onRemove }: RowProps): ReactElement {
  const { playerId, name, isWinner } = row;
  const fieldOf = (field: "place" | "score" | "team"): ComponentProps<"input"> => ({
    "aria-label": `${LABELS[field]} of ${name}`,
    placeholder: LABELS[field],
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
        <input type="number" min={1} {...fieldOf("place")} />
      ) : (
        <Checkbox
          label="Won"
          checked={isWinner}
          onChange={({ target: { checked } }) => onChange({ isWinner: checked, place: checked ? "1" : "" })}
        />
      )}
      <input type="number" step="any" {...fieldOf("score")} />
      {hasTeams && <input maxLength={100} {...fieldOf("team")} />}
      <button type="button" className="button compact" aria-label={`Remove ${name}`} onClick={onRemove}>
        <X />
      </button>
      <ProblemAt path={path} label={name} />
      {Object.entries(LABELS).map(([field, label]) => (
        <ProblemAt key={field} path={`${path}.${field}`} label={label} />
      ))}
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

/** Its form must have `RESULTS_FIELD` among its saved values. The row of someone on the `roster` has their index as its key. */
export function ResultFields({ roster = [] }: { roster?: PlayResultInput[] | undefined }): ReactElement | null {
  const field = useDraft(RESULTS_FIELD);
  if (!field) return null;
  const draft = readDraft(String(field.value));
  const { rows, hasPlaces, hasTeams } = draft;
  const change = (changes: Partial<ResultDraft>): void => field.set(JSON.stringify({ ...draft, ...changes }));
  const add = (result: PlayResultInput, key: number): void => change({ rows: [...rows, rowOf(result, key)] });
  const remove = (key: number): void => change({ rows: rows.filter((row) => row.key !== key) });
  function addPicked(result: PlayResultInput): void {
    const onRoster = roster.findIndex(({ playerId }) => playerId && playerId === result.playerId);
    add(result, onRoster >= 0 ? onRoster : Math.max(roster.length, ...rows.map(({ key }) => key + 1)));
  }
  return (
    <>
      <input type="hidden" name={RESULTS_FIELD} value={String(field.value)} />
      {roster.length > 0 && (
        <fieldset className="ticks">
          <legend>Who played?</legend>
          {roster.map((person, key) => (
            <Checkbox
              key={key}
              label={person.name ?? ""}
              checked={rows.some((row) => row.key === key)}
              onChange={({ target }) => (target.checked ? add(person, key) : remove(key))}
            />
          ))}
        </fieldset>
      )}
      <div className="results">
        <ProblemAt path="results" label="The result" />
        {rows.map((row, index) => (
          <Row
            path={`results[${index}]`}
            key={row.key}
            {...{ row, hasPlaces, hasTeams }}
            onChange={(changes) => change({ rows: rows.map((each) => (each === row ? { ...row, ...changes } : each)) })}
            onRemove={() => remove(row.key)}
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
      <AddResult takenIds={rows.map(({ playerId }) => playerId)} onAdd={addPicked} />
    </>
  );
}
