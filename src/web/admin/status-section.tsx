import { useApolloClient, useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { fetchRoute } from "../client/fetch-route.ts";
import { refresh } from "../client/refresh.ts";
import { useMutate } from "../client/use-mutate.ts";
import { SendTestMail, Status, type Health, type StatusQuery } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { formatAge, listOf } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Facts, Section } from "../ui/page.tsx";
import { saveFile } from "../ui/save-file.ts";
import { toast } from "../ui/toast.tsx";

type ServiceStatus = StatusQuery["serviceStatuses"][number];

const BADGES: Record<Health, [look: string, words: string]> = {
  OFF: ["badge", "Off"],
  UNTRIED: ["badge", "Not used yet"],
  WORKING: ["badge good", "Working"],
  FAILING: ["badge bad", "Failing"],
};

async function downloadBackup(): Promise<void> {
  const response = await fetchRoute("/backup");
  const [, name = "backup"] = /filename="(.+)"/.exec(response.headers.get("content-disposition") ?? "") ?? [];
  saveFile(name, await response.blob());
}

function ServiceRow({
  label,
  purpose,
  health,
  lastSuccessAt,
  lastFailureAt,
  lastFailure,
  advice,
  name,
}: ServiceStatus): ReactElement {
  const mutate = useMutate();
  const [look, words] = BADGES[health];

  async function sendTest(): Promise<void> {
    toast(`The mail server took a message for ${(await mutate(SendTestMail, {})).sendTestMail}.`);
  }

  return (
    <li>
      <div className="body">
        <p className="chips">
          <span className="title">{label}</span>
          <span className={look}>{words}</span>
        </p>
        <p className="muted">
          {purpose} {lastSuccessAt && `It last worked ${formatAge(lastSuccessAt)}.`}
        </p>
        {lastFailureAt && (
          <p className={health === "FAILING" ? "problem" : "muted"}>
            It last failed {formatAge(lastFailureAt)}: {lastFailure}
          </p>
        )}
        {advice && <p>{advice}</p>}
      </div>
      {name === "MAIL" && health !== "OFF" && <Action run={sendTest}>Send me a test</Action>}
    </li>
  );
}

function OverdueNotice({ isOverdue }: StatusQuery["backupCopies"]): ReactElement | null {
  return isOverdue ? (
    <p className="notice error">
      <span>
        No backup has left the database's disk for a month. If that disk is lost, so is the club.{" "}
        <Link to="/admin/backup">Download one</Link>, and keep it elsewhere.
      </span>
    </p>
  ) : null;
}

/** Every tab of Admin shows this, since no one looks at a status page while all seems well. */
export function Warnings(): ReactElement | null {
  const { data } = useQuery(Status);
  const failing = data?.serviceStatuses.filter(({ health }) => health === "FAILING").map(({ label }) => label) ?? [];
  return data ? (
    <>
      <OverdueNotice {...data.backupCopies} />
      {failing.length > 0 && (
        <p className="notice error">
          <span>
            Failing: {listOf(failing)}. <Link to="/admin/status">See what to do</Link>.
          </span>
        </p>
      )}
    </>
  ) : null;
}

export function StatusSection(): ReactElement {
  return (
    <Section title="Status">
      <Loaded result={useQuery(Status)}>
        {({ serviceStatuses }) => (
          <ul className="list">
            {serviceStatuses.map((status) => (
              <ServiceRow key={status.name} {...status} />
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

export function BackupSection(): ReactElement {
  const client = useApolloClient();
  return (
    <Section
      title="Backup"
      lead="One file holds the whole club, with its pictures. Keep it as safe as a password. A new, empty server offers to restore it."
    >
      <div className="actions">
        <Action run={() => downloadBackup().then(() => refresh(client))}>Download a backup</Action>
      </div>
      <Loaded result={useQuery(Status)}>
        {({ serviceStatuses, backupCopies: { lastCopiedAt } }) => {
          const daily = serviceStatuses.find(({ name }) => name === "BACKUPS");
          const none = daily?.health === "OFF" ? "They are off" : "None yet";
          return (
            <Facts
              facts={{
                "Last daily backup": daily?.lastSuccessAt ? formatAge(daily.lastSuccessAt) : none,
                "Last copy on another disk": lastCopiedAt ? formatAge(lastCopiedAt) : "None yet",
              }}
            />
          );
        }}
      </Loaded>
    </Section>
  );
}
