import type { ReactElement } from "react";
import { failureOf } from "../client/failure.ts";
import { count } from "../ui/format.ts";
import { formatInZone } from "../ui/zoned-time.ts";
import "./series.css";

const FIELD_NAMES: Partial<Record<string, string>> = {
  startsAt: "The date",
  count: "The number of sessions",
  every: "The gap",
};

function problemIn(error: unknown): string {
  const failure = failureOf(error);
  const label = FIELD_NAMES[failure.field ?? ""];
  return (label && failure.about(failure.field, label)) ?? failure.message;
}

interface Props {
  starts: string[] | undefined;
  error: unknown;
  zone: string;
  /** These are the same dates' starts at present, where they exist already. */
  were?: string[] | undefined;
}

/** Lists the dates that a form would make or move. */
export function DatePreview({ starts, error, zone, were }: Props): ReactElement {
  if (error) return <p className="problem">{problemIn(error)}</p>;
  if (!starts) return <p className="muted">Working out the dates…</p>;
  return (
    <div className="field">
      <p className="muted" role="status">
        {count(starts.length, "date")}, in the series' zone, {zone}:
      </p>
      <ol className="date-preview" aria-label="Preview" tabIndex={0}>
        {starts.map((start, index) => {
          const was = were?.[index];
          return (
            <li key={index}>
              <time dateTime={start}>{formatInZone(start, zone)}</time>
              {was && was !== start && <small> moved from {formatInZone(was, zone)}</small>}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
