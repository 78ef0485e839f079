import { type ReactElement, type ReactNode, useState } from "react";
import { Failure } from "../client/failure.ts";
import type { SeriesStandingFragment, Visibility } from "../generated/operations.ts";
import { describeRule } from "../series/rule-words.ts";
import { Action } from "../ui/action.tsx";
import { Field } from "../ui/fields.tsx";
import { count, joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { formatInZone } from "../ui/zoned-time.ts";
import { Findings, Sample } from "./import-report.tsx";
import type { Report } from "./import-request.ts";
import { useImport } from "./use-import.tsx";

const DEFAULT_SEATS = 20;
const MAX_SEATS = 1000;

interface SampleEvent extends Pick<SeriesStandingFragment, "repeat" | "timeZone"> {
  title: string | null;
  startsAt: string;
  location: string | null;
  visibility: Visibility;
  dateCount: number;
}

interface CalendarReport extends Report {
  format: string;
  seriesCreated: number;
  sample: SampleEvent[];
}

function rowOf(event: SampleEvent): Record<string, ReactNode> {
  const { title, startsAt, timeZone, location, visibility, repeat, dateCount } = event;
  const withDetail = (text: string, detail: string | false): ReactNode => (
    <>
      {text}
      <div className="muted">{detail}</div>
    </>
  );
  const repeats = repeat ? describeRule(event, undefined) : dateCount > 1 ? "As single sessions" : "No";
  return {
    Event: withDetail(title ?? "Open night", joinWithDots(visibility === "PRIVATE" && "Private", location)),
    "First date": withDetail(formatInZone(startsAt, timeZone), timeZone),
    Repeats: withDetail(repeats, dateCount > 1 && count(dateCount, "date")),
  };
}

export function CalendarSection(): ReactElement {
  const { fileField, status, ready, store } = useImport<CalendarReport>("sessions", "Calendar");
  const [seats, setSeats] = useState(String(DEFAULT_SEATS));

  async function run(): Promise<void> {
    const capacity = Number(seats);
    if (!Number.isInteger(capacity) || capacity < 1 || capacity > MAX_SEATS)
      throw new Failure(`Seats must be a whole number from 1 to ${MAX_SEATS}.`);
    toast(`Imported ${count((await store({ capacity })).created, "session")}.`);
  }

  return (
    <Section
      title="Import a calendar"
      lead="An .ics file from Meetup, Google Calendar or the like. Its coming events become open nights that you host. You see a preview first, and no one is notified."
      isCard
    >
      {fileField}
      {status}
      {ready && (
        <>
          <p role="status">
            <strong>{ready.format}:</strong>{" "}
            {joinWithDots(
              count(ready.created, "new session"),
              ready.seriesCreated > 0 && `${ready.seriesCreated.toLocaleString()} series`,
              `${ready.known.toLocaleString()} known already`,
              ready.skipped > 0 && `${ready.skipped.toLocaleString()} left out`,
              `${ready.problemCount.toLocaleString()} unreadable`,
            )}
          </p>
          <Sample label="The first events" rows={ready.sample.map(rowOf)} />
          <Findings report={ready} />
        </>
      )}
      {ready && ready.created > 0 && (
        <>
          <Field
            name="capacity"
            label="Seats"
            hint="A calendar has none, so each session gets this many."
            type="number"
            min={1}
            max={MAX_SEATS}
            isShort
            value={seats}
            onChange={({ target }) => setSeats(target.value)}
          />
          <div className="actions">
            <Action tone="primary" run={run}>
              {`Import ${count(ready.created, "session")}`}
            </Action>
          </div>
        </>
      )}
    </Section>
  );
}
