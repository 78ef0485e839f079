import { useQuery } from "@apollo/client/react";
import { mapValues } from "es-toolkit";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { About, type NotificationKind, OwnAccount, SetEmailKinds } from "../generated/operations.ts";
import { Checkbox } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { VerifyNotice } from "./verify-notice.tsx";

const LABELS: Record<NotificationKind, string> = {
  SEATED: "I get a seat",
  SESSION_CHANGED: "The time or the place changes",
  SESSION_CANCELLED: "A session is cancelled",
  SESSION_DELETED: "A session is deleted",
  REMOVED: "I am removed",
  REMINDER: "A session is a day away",
  WAITLISTED: "Someone puts me on a waitlist",
  LEFT: "Someone gives up my seat for me",
  MADE_OWNER: "A session passes to me",
  ROSTER_CHANGED: "Co-hosts, regulars or my guests change",
  COMMENT: "Someone comments",
  POLL_CLOSED: "A poll is closed",
  PLAY_LOGGED: "Someone logs a play that I am in",
  WANTED_GAME: "A game that I want to play is on",
  QUEST_UPDATED: "A quest moves on",
};

const KINDS = Object.keys(LABELS) as NotificationKind[];

export function MailSection(): ReactElement | null {
  const mutate = useMutate();
  const sendsEmail = useQuery(About).data?.about.sendsEmail;
  const account = useQuery(OwnAccount).data?.account;
  if (!sendsEmail || !account) return null;
  async function save(values: Values): Promise<void> {
    await mutate(SetEmailKinds, { kinds: KINDS.filter((kind) => values.has(kind)) });
    toast("Your choice is saved.");
  }
  return (
    <Section title="Notifications by e-mail" lead="Write to me when:" isCard>
      <VerifyNotice />
      <Form
        submit="Save choice"
        saved={mapValues(LABELS, (_, kind) => account.emailKinds.includes(kind))}
        onSubmit={save}
      >
        {KINDS.map((kind) => (
          <Checkbox key={kind} name={kind} label={LABELS[kind]} />
        ))}
      </Form>
    </Section>
  );
}
