import { type ReactElement, useEffect, useRef, useState } from "react";
import { Failure, failureOf } from "../client/failure.ts";
import { readBytes } from "../client/read-file.ts";
import { Action } from "../ui/action.tsx";
import { Field } from "../ui/fields.tsx";
import { count } from "../ui/format.ts";
import { Loading } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { ImportChoices } from "./import-choices.tsx";
import { ImportReport } from "./import-report.tsx";
import { type Choices, type Report, sendImport } from "./import-request.ts";

const MAX_MEBIBYTES = 64;

interface Job {
  name: string;
  /** The file is read once, so that what is stored is what was previewed. */
  bytes: Promise<ArrayBuffer>;
  choices: Choices;
}

interface Preview {
  job?: Job;
  report?: Report;
  problem?: string;
}

async function readImportFile(file: File): Promise<ArrayBuffer> {
  if (file.size > MAX_MEBIBYTES * 2 ** 20) throw new Failure(`The file has more than ${MAX_MEBIBYTES} MiB. Split it.`);
  return readBytes(file, "file");
}

/** Previews one job at a time, as the server asks, and skips any that a later choice has replaced. */
function usePreview(job: Job | undefined): Preview {
  const [preview, setPreview] = useState<Preview>({});
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    queue.current = queue.current.then(async () => {
      if (!job || !isWanted) return;
      try {
        setPreview({ job, report: await sendImport(await job.bytes, job.choices, true) });
      } catch (error) {
        // The last report stays, so that the choice which failed can be undone.
        const problem = failureOf(error).message;
        setPreview((last) => ({ job, problem, report: last.job?.bytes === job.bytes ? last.report : undefined }));
      }
    });
    return () => void (isWanted = false);
  }, [job]);
  return preview.job?.bytes === job?.bytes ? preview : {};
}

function outcomeOf({ created, completed }: Report, add: string, complete: string): string {
  const parts = [
    (created > 0 || completed === 0) && `${add} ${count(created, "game")}`,
    completed > 0 && `${complete} ${count(completed, "game")}`,
  ];
  const text = parts.filter(Boolean).join(" and ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function ImportSection(): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [job, setJob] = useState<Job>();
  const { job: previewed, report, problem } = usePreview(job);
  const isReady = job !== undefined && previewed === job;

  function choose(file: File | undefined): void {
    if (file) setJob({ name: file.name, bytes: readImportFile(file), choices: { mapping: {} } });
  }

  async function store({ bytes, choices }: Job): Promise<void> {
    toast(`${outcomeOf(await sendImport(await bytes, choices, false), "imported", "completed")}.`);
    setJob(undefined);
    if (input.current) input.current.value = "";
  }

  return (
    <Section
      title="Import games"
      lead="Your own list as .xlsx, CSV or JSON, or one from BoardGameGeek, BG Stats, GOG Galaxy, Steam or Playnite. You see a preview first."
      isCard
    >
      <Field
        ref={input}
        name="file"
        label="File"
        type="file"
        // A browser reports no change when the same file is chosen again, though it may have been mended meanwhile.
        onClick={({ currentTarget }) => (currentTarget.value = "")}
        hint={job && `The preview is of ${job.name}.`}
        onChange={({ target }) => choose(target.files?.[0])}
      />
      {job && previewed && (
        <ImportChoices choices={job.choices} report={report} onChange={(choices) => setJob({ ...job, choices })} />
      )}
      {job && !isReady && <Loading />}
      {isReady && problem && (
        <p className="notice error" role="alert">
          {problem}
        </p>
      )}
      {isReady && report && !problem && (
        <>
          <ImportReport report={report} />
          {report.created + report.completed > 0 && (
            <div className="actions">
              <Action tone="primary" run={() => store(job)}>
                {outcomeOf(report, "import", "complete")}
              </Action>
            </div>
          )}
        </>
      )}
    </Section>
  );
}
