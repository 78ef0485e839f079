import { type ReactElement, useRef, useState } from "react";
import { failureOf } from "../client/failure.ts";
import { fetchRoute } from "../client/fetch-route.ts";
import { Action } from "../ui/action.tsx";
import { Field, Select } from "../ui/fields.tsx";
import { count } from "../ui/format.ts";
import { Loading } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { ImportReport, type Report } from "./import-report.tsx";

const FIELDS = {
  name: "Name",
  developer: "Developer",
  genres: "Genres",
  year: "Year",
  minPlayers: "Fewest players",
  maxPlayers: "Most players",
  id: "Id",
};

interface Job {
  file: File;
  /** Holds the columns that the user chose. */
  mapping: Record<string, string>;
}

async function send({ file, mapping }: Job, dryRun: boolean): Promise<Report> {
  const query = new URLSearchParams([
    ["dryRun", String(dryRun)],
    ...Object.entries(mapping).map((pair) => ["map", pair.join("=")]),
  ]);
  return (await fetchRoute(`/import?${query}`, { method: "POST", body: file })).json() as Promise<Report>;
}

export function ImportSection(): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [state, setState] = useState<{ job?: Job; report?: Report; problem?: string; isBusy?: boolean }>({});
  const { job, report, problem, isBusy } = state;

  function preview(next: Job): void {
    const shown = next.file === job?.file ? report : undefined;
    setState({ job: next, report: shown, isBusy: true });
    send(next, true).then(
      (answer) => setState({ job: next, report: answer }),
      (error: unknown) => setState({ job: next, report: shown, problem: failureOf(error).message }),
    );
  }

  async function store(chosen: Job): Promise<void> {
    toast(`Imported ${count((await send(chosen, false)).created, "game")}.`);
    setState({});
    if (input.current) input.current.value = "";
  }

  return (
    <Section
      title="Import games"
      lead="CSV, TSV or JSON: your own list, or one from BoardGameGeek, Steam or Playnite. You see a preview first."
      isCard
    >
      <Field
        ref={input}
        name="file"
        label="File"
        type="file"
        disabled={isBusy}
        onChange={({ target }) => (target.files?.[0] ? preview({ file: target.files[0], mapping: {} }) : setState({}))}
      />
      {job && report && (
        <div className="filters">
          {Object.entries(FIELDS).map(([field, label]) => (
            <Select
              key={field}
              name={field}
              label={`${label} column`}
              options={[
                ["", "None"],
                ...[...new Set(report.headers)].filter(Boolean).map((header): [string, string] => [header, header]),
              ]}
              value={job.mapping[field] ?? report.columns[field] ?? ""}
              onChange={({ target }) =>
                !isBusy && preview({ ...job, mapping: { ...job.mapping, [field]: target.value } })
              }
            />
          ))}
        </div>
      )}
      {problem && (
        <p className="notice error" role="alert">
          {problem}
        </p>
      )}
      {isBusy && <Loading />}
      {job && report && !isBusy && !problem && (
        <>
          <ImportReport report={report} />
          {report.created > 0 && (
            <div className="actions">
              <Action tone="primary" run={() => store(job)}>
                Import {count(report.created, "game")}
              </Action>
            </div>
          )}
        </>
      )}
    </Section>
  );
}
