import { type ReactElement, useState } from "react";
import { useAbout } from "../client/use-about.ts";
import { Action } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { count, joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { ImportChoices } from "./import-choices.tsx";
import { Findings, Sample } from "./import-report.tsx";
import type { Labels, TableReport } from "./import-request.ts";
import { useImport } from "./use-import.tsx";

const LABELS: Labels = { email: "E-mail", name: "Full name", firstName: "First name", lastName: "Last name" };

interface Invitee {
  name: string | null;
  email: string;
}

interface MembersReport extends TableReport {
  merged: number;
  sample: Invitee[];
  invitations: (Invitee & { url: string })[];
}

export function MembersImportSection(): ReactElement {
  const { fileField, choosing, status, ready, store } = useImport<MembersReport>("invitations", "Member list");
  const sendsEmail = useAbout()?.sendsEmail;
  const [links, setLinks] = useState("");
  async function invite(): Promise<void> {
    const { invitations } = await store();
    setLinks(invitations.map(({ name, email, url }) => [name, email, url].join("\t")).join("\n"));
    toast(`Made ${count(invitations.length, "invitation")}.`);
  }
  return (
    <Section
      title="Invite a member list"
      lead={`Names and addresses as .xlsx or CSV. You see a preview first. ${sendsEmail ? "Each is mailed a link" : "You get a link to hand to each"}, and no one is invited twice.`}
      isCard
    >
      {fileField}
      {choosing && <ImportChoices {...choosing} labels={LABELS} />}
      {status}
      {ready && (
        <>
          <p role="status">
            <strong>{count(ready.rows, "row")}:</strong>{" "}
            {joinWithDots(
              `${ready.created.toLocaleString()} to invite`,
              `${ready.known.toLocaleString()} here or invited already`,
              ready.merged > 0 && `${ready.merged.toLocaleString()} repeated`,
              ready.skipped > 0 && `${ready.skipped.toLocaleString()} with no address`,
              count(ready.problemCount, "bad row"),
            )}
          </p>
          <Findings report={ready} labels={LABELS} />
          <Sample
            label="The first members"
            rows={ready.sample.map(({ name, email }) => ({ Name: name, "E-mail": email }))}
          />
        </>
      )}
      {ready && ready.created > 0 && (
        <div className="actions">
          <Action tone="primary" run={invite}>{`Invite ${count(ready.created, "member")}`}</Action>
        </div>
      )}
      {links && !choosing && <Copyable label="The list's invitation links" text={links} hasLines />}
    </Section>
  );
}
