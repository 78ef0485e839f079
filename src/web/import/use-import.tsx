import { useApolloClient } from "@apollo/client/react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { Failure, failureOf } from "../client/failure.ts";
import { readBytes } from "../client/read-file.ts";
import { refresh } from "../client/refresh.ts";
import { Field } from "../ui/fields.tsx";
import { Loading } from "../ui/loaded.tsx";
import { EncodingQuestion } from "./encoding-question.tsx";
import type { Choosing } from "./import-choices.tsx";
import { type Choices, type Report as AnyReport, sendImport, type Target } from "./import-request.ts";

/** The server has the same limits, but would refuse a file only while it is still being sent. */
const MAX_MEBIBYTES: Record<Target, number> = { catalogue: 64, shelf: 16, plays: 16, sessions: 16, invitations: 16 };

interface Job {
  name: string;
  /** The file is read once, so that what is stored is what was previewed. */
  bytes: Promise<ArrayBuffer>;
  choices: Choices;
}

interface Preview<Report> {
  job?: Job;
  report?: Report;
  problem?: string;
}

interface Import<Report> {
  fileField: ReactElement;
  /** Shows that a preview is loading, why it failed, or that the user must choose an encoding. */
  status: ReactElement | null;
  /** This is null until the file has had a first preview. `report` is the last good one. */
  choosing: Choosing<Report> | null;
  /** This is the preview of the present choices. */
  ready: Report | undefined;
  /** Takes the choices that make no difference to a preview. */
  store: (more?: Partial<Choices>) => Promise<Report>;
}

async function readImportFile(file: File, into: Target): Promise<ArrayBuffer> {
  const limit = MAX_MEBIBYTES[into];
  if (file.size > limit * 2 ** 20) throw new Failure(`The file has more than ${limit} MiB. Split it.`);
  return readBytes(file, "file");
}

/** Previews one job at a time, as the server asks, and skips any that a later choice has replaced. */
function usePreview<Report>(into: Target, job: Job | undefined): Preview<Report> {
  const [preview, setPreview] = useState<Preview<Report>>({});
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    queue.current = queue.current.then(async () => {
      if (!job || !isWanted) return;
      try {
        setPreview({ job, report: await sendImport<Report>(into, await job.bytes, job.choices, true) });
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

/** Takes a file through its preview to its import. */
export function useImport<Report extends AnyReport>(into: Target, label = "File"): Import<Report> {
  const client = useApolloClient();
  const input = useRef<HTMLInputElement>(null);
  const [job, setJob] = useState<Job>();
  const { job: previewed, report, problem } = usePreview<Report>(into, job);
  const isReady = job !== undefined && previewed === job;
  const { encodingChoices = [] } = report ?? {};
  const isAsking = encodingChoices.length > 0 && !problem;

  function choose(file: File | undefined): void {
    if (file) setJob({ name: file.name, bytes: readImportFile(file, into), choices: { mapping: {} } });
  }

  async function store(more?: Partial<Choices>): Promise<Report> {
    const { bytes, choices } = job as Job;
    const stored = await sendImport<Report>(into, await bytes, { ...choices, ...more }, false);
    setJob(undefined);
    await refresh(client);
    if (input.current) input.current.value = "";
    return stored;
  }

  const fileField = (
    <Field
      ref={input}
      name="file"
      label={label}
      type="file"
      // A browser reports no change when the same file is chosen again, though it may have been mended meanwhile.
      onClick={({ currentTarget }) => (currentTarget.value = "")}
      hint={job && `The preview is of ${job.name}.`}
      onChange={({ target }) => choose(target.files?.[0])}
    />
  );
  function statusOf(): ReactElement | null {
    if (!job) return null;
    if (!isReady) return <Loading />;
    if (problem)
      return (
        <p className="notice error" role="alert">
          {problem}
        </p>
      );
    const onChoose = (encoding: string): void => setJob({ ...job, choices: { ...job.choices, encoding } });
    return isAsking ? <EncodingQuestion {...{ encodingChoices, onChoose }} /> : null;
  }
  return {
    fileField,
    status: statusOf(),
    choosing:
      job && previewed && !isAsking
        ? { choices: job.choices, report, onChange: (choices) => setJob({ ...job, choices }) }
        : null,
    ready: isReady && !problem && !isAsking ? report : undefined,
    store,
  };
}
