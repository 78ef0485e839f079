import { useApolloClient } from "@apollo/client/react";
import { type ReactElement, useEffect, useState } from "react";
import { Failure } from "../client/failure.ts";
import { refresh } from "../client/refresh.ts";
import { useAbout } from "../client/use-about.ts";
import { useMutate } from "../client/use-mutate.ts";
import {
  CreateInvitationLink,
  Invitations,
  type InvitationsQuery,
  InvitePlayers,
  type InvitePlayersMutation,
  type MailState,
  RevokeInvitation,
} from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { TextArea } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { count, formatInstant, joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";

interface Outcome {
  invited: InvitePlayersMutation["invitePlayers"];
  /** These are the pasted addresses that got no invitation. */
  members: string[];
  /** These are the lines in which no address was found. */
  unread: string[];
}

/** A list may come from a spreadsheet or a mail's To line, with names and other columns among the addresses. */
function addressesIn(text: string): string[] {
  const words = text.split(/[\s,;:<>()[\]"“”]+/).filter((word) => word.includes("@") && !word.startsWith("@"));
  return words.map((word) => word.replace(/^'|['.]+$/g, ""));
}

function Report({ invited, members, unread }: Outcome): ReactElement {
  const sendsEmail = useAbout()?.sendsEmail;
  const links = invited.map(({ email, url }) => `${email}\t${url}`).join("\n");
  return (
    <>
      <p role="status">
        <strong>{count(invited.length, "invitation")}</strong>
        {sendsEmail ? " to be mailed, as the list below shows. You can also hand out the links." : " to hand out."}
        {members.length > 0 && ` These have an account already: ${members.join(", ")}.`}
        {unread.length > 0 && ` No address was found in: ${unread.join("; ")}.`}
      </p>
      {invited.length > 0 && <Copyable label="Invitation links" text={links} hasLines />}
    </>
  );
}

const MAIL_STATES: Record<MailState, string> = {
  QUEUED: "Not sent yet",
  SENT: "Mailed",
  REFUSED: "The mail server refused this address",
};
const POLL_MILLISECONDS = 5000;

/** No subscription tells of a mail, so the page is read again while one is waiting. */
function useRefreshWhile(isWaiting: boolean): void {
  const client = useApolloClient();
  useEffect(() => {
    if (!isWaiting) return;
    const timer = setInterval(() => void (document.hidden || refresh(client)), POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, [client, isWaiting]);
}

type Invitation = InvitationsQuery["invitations"]["edges"][number]["node"];

function InvitationRow({ id, email, name, expiresAt, mailState }: Invitation): ReactElement {
  const mutate = useMutate();
  const [url, setUrl] = useState<string | null>();
  useRefreshWhile(mailState === "QUEUED");
  return (
    <>
      <div className="body">
        <span className="title">{email}</span>
        <p className="muted">
          {joinWithDots(name, mailState && MAIL_STATES[mailState], `Until ${formatInstant(expiresAt)}`)}
        </p>
        {url && <Copyable label={`Link for ${email}`} text={url} />}
      </div>
      <div className="actions">
        <Action run={async () => setUrl((await mutate(CreateInvitationLink, { id })).createInvitationLink.url)}>
          Get a link
        </Action>
        <Action
          confirm={{ question: `Withdraw the invitation of ${email}?`, consequence: "Its links stop working." }}
          run={() => mutate(RevokeInvitation, { id })}
        >
          Withdraw
        </Action>
      </div>
    </>
  );
}

export function InvitationsSection(): ReactElement {
  const mutate = useMutate();
  const [outcome, setOutcome] = useState<Outcome>();
  async function invite(values: Values): Promise<void> {
    const text = values.text("emails");
    const emails = addressesIn(text);
    if (emails.length === 0) throw new Failure("No e-mail address was found in this.", "emails");
    const { invitePlayers: invited } = await mutate(InvitePlayers, { emails });
    const isInvited = (address: string): boolean =>
      invited.some(({ email }) => email.toLowerCase() === address.toLowerCase());
    const unread = text.split("\n").filter((line) => line.trim() !== "" && addressesIn(line).length === 0);
    setOutcome({ invited, members: emails.filter((email) => !isInvited(email)), unread });
  }
  return (
    <Section title="Invitations" lead="An invitation lets one address sign up, without the sign-up code.">
      <div className="card stack">
        <Form submit="Invite" onSubmit={invite} resets>
          <TextArea name="emails" label="Addresses" required hint="Paste a list or rows of a spreadsheet." />
        </Form>
        {outcome && <Report {...outcome} />}
      </div>
      <PagedList
        query={Invitations}
        variables={{}}
        pick={({ invitations }) => invitations}
        empty="No invitation is open."
      >
        {(invitation) => <InvitationRow {...invitation} />}
      </PagedList>
    </Section>
  );
}
