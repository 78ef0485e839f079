import type { ReactElement } from "react";
import { Action } from "../ui/action.tsx";
import { Checkbox, Select } from "../ui/fields.tsx";
import { count, formatInstant, joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { type Choosing, ImportChoices } from "./import-choices.tsx";
import { Findings, Sample } from "./import-report.tsx";
import type { Labels, NameMatch, TableReport } from "./import-request.ts";
import { outcomeOf } from "./import-section.tsx";
import { NameMatches } from "./name-matches.tsx";
import { useImport } from "./use-import.tsx";

const LABELS: Labels = {
  date: "Date",
  game: "Game",
  players: "Players",
  winner: "Winner",
  score: "Score",
  place: "Place",
  team: "Team",
  opponents: "Opponents",
  quantity: "Quantity",
  time: "Time of day",
  minutes: "Length",
  location: "Location",
  expansions: "Expansions",
  note: "Note",
  play: "Play number",
};

interface PlaysReport extends TableReport {
  format: string;
  completed: number;
  repeats: number;
  gamesCreated: number;
  unclearDate: string | null;
  matches: NameMatch[];
  sample: {
    playedAt: string;
    game: string;
    location: string | null;
    results: { name: string; score: number | null; isWinner: boolean }[];
  }[];
}

function PlaysChoices(choosing: Choosing<PlaysReport>): ReactElement {
  const { choices, report, onChange } = choosing;
  const { dateOrder = "", addRepeats = false, mapping } = choices;
  const { repeats = 0, unclearDate, headers = [], columns = {} } = report ?? {};
  const needsColumns = Object.keys(mapping).length > 0 || (headers.length > 0 && !(columns.game && columns.date));
  return (
    <>
      <details open={!report || needsColumns}>
        <summary>How the file is read</summary>
        <div className="stack">
          <ImportChoices {...choosing} labels={LABELS} />
        </div>
      </details>
      {(unclearDate || dateOrder) && (
        <Select
          name="dateOrder"
          label="In its dates"
          options={[
            ["", "Choose one"],
            ["dayFirst", "The day comes first"],
            ["monthFirst", "The month comes first"],
            ["yearFirst", "The year comes first"],
          ]}
          value={dateOrder}
          onChange={({ target }) => onChange({ ...choices, dateOrder: target.value })}
        />
      )}
      {repeats > 0 && (
        <Checkbox
          label={`Also add the ${count(repeats, "play")} that may be here already`}
          checked={addRepeats}
          onChange={({ target }) => onChange({ ...choices, addRepeats: target.checked })}
        />
      )}
      <NameMatches {...choosing} />
    </>
  );
}

function PlaysPreview({ report }: { report: PlaysReport }): ReactElement {
  const { format, created, known, completed, skipped, problemCount, gamesCreated, sample } = report;
  const plays = sample.map(({ playedAt, game, location, results }) => ({
    When: formatInstant(playedAt),
    Game: game,
    Players: results.map(({ name, score }) => (score === null ? name : `${name} ${score}`)).join(", "),
    "Won by": results.flatMap(({ name, isWinner }) => (isWinner ? name : [])).join(", "),
    Location: location,
  }));
  return (
    <>
      <p role="status">
        <strong>{format}:</strong>{" "}
        {joinWithDots(
          count(created, "new play"),
          `${known.toLocaleString()} known already`,
          completed > 0 && `${completed.toLocaleString()} to gain details`,
          skipped > 0 && `${skipped.toLocaleString()} left out`,
          `${problemCount.toLocaleString()} unreadable`,
          `${count(gamesCreated, "game")} new to the catalogue`,
        )}
      </p>
      <Findings report={report} labels={LABELS} />
      <Sample label="The first plays" rows={plays} />
    </>
  );
}

export function PlaysImportSection(): ReactElement {
  const { fileField, choosing, status, ready, store } = useImport<PlaysReport>("plays");
  return (
    <Section
      title="Your plays"
      lead="Your own log as .xlsx or CSV, a BG Stats backup, or BoardGameGeek's XML of plays, for which you must log in there. Only you see its comments, locations and names until you share them."
      isCard
    >
      {fileField}
      {choosing && <PlaysChoices {...choosing} />}
      {status}
      {ready && <PlaysPreview report={ready} />}
      {ready && !ready.unclearDate && ready.created + ready.completed > 0 && (
        <div className="actions">
          <Action
            tone="primary"
            run={async () => toast(`${outcomeOf(await store(), "play", "imported", "completed")}.`)}
          >
            {outcomeOf(ready, "play", "import", "complete")}
          </Action>
        </div>
      )}
    </Section>
  );
}
