import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useIsShown } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { PushSection } from "../device/push-section.tsx";
import {
  NotificationChoices,
  type NotificationChoicesQuery,
  type NotificationKind,
  SetEmailKinds,
  SetPushKinds,
} from "../generated/operations.ts";
import { VerifyNotice } from "../mail/verify-notice.tsx";
import { Checkbox } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import "./notifications.css";

const LABELS: Record<Exclude<NotificationKind, "APPROVED">, string> = {
  SEATED: "I get a seat",
  SESSION_CHANGED: "The time or the place changes",
  SESSION_CANCELLED: "A session is cancelled",
  SESSION_DELETED: "A session is deleted",
  REMOVED: "I am removed",
  REMINDER: "A session is coming up",
  WAITLISTED: "Someone puts me on a waitlist",
  LEFT: "Someone gives up my seat for me",
  MADE_OWNER: "A session passes to me",
  ROSTER_CHANGED: "Co-hosts, regulars or my guests change",
  DROPPED_OUT: "Someone drops out of my session",
  SESSION_FILLED: "My session fills",
  ROUND_PAIRED: "A tournament's round is paired",
  TABLE_CHANGED: "My table changes",
  SIGN_UP_OPEN: "A sign-up that I wait for opens",
  ENOUGH_PLAYERS: "A session has enough players",
  TOO_FEW_PLAYERS: "My session is short of players",
  ANNOUNCEMENT: "An admin or a host announces something",
  COMMENT: "Someone comments",
  POLL_CLOSED: "A poll is closed",
  PLAY_LOGGED: "Someone logs a play that I am in",
  WANTED_GAME: "A game that I want to play is on",
  QUEST_UPDATED: "A quest moves on",
  APPLICATION: "Someone asks to join",
  REPORT: "A member reports something",
};

type Kind = keyof typeof LABELS;

function useKinds(): Kind[] {
  const isAdmin = useViewer().role === "ADMIN";
  const isOffered: Partial<Record<Kind, boolean>> = {
    PLAY_LOGGED: useIsShown("PLAYS"),
    QUEST_UPDATED: useIsShown("QUESTS"),
    APPLICATION: isAdmin,
    REPORT: isAdmin,
  };
  return (Object.keys(LABELS) as Kind[]).filter((kind) => isOffered[kind] ?? true);
}

function Choices({ about, account }: NotificationChoicesQuery): ReactElement {
  const mutate = useMutate();
  const offered = useKinds();
  const ways = [
    {
      name: "Push",
      isOn: Boolean(about.pushKey),
      chosen: account.pushKinds,
      save: (kinds: NotificationKind[]) => mutate(SetPushKinds, { kinds }),
    },
    {
      name: "E-mail",
      isOn: about.sendsEmail,
      chosen: account.emailKinds,
      save: (kinds: NotificationKind[]) => mutate(SetEmailKinds, { kinds }),
    },
  ].filter(({ isOn }) => isOn);
  if (ways.length === 0)
    return <p className="empty">This club sends neither pushes nor e-mail. Notifications arrive under the bell.</p>;

  async function saveAll(values: Values): Promise<void> {
    for (const { name, chosen, save } of ways) {
      // A kind with no row, such as a plug-in's, stays as it is.
      const kinds = [
        ...offered.filter((kind) => values.has(name + kind)),
        ...chosen.filter((kind) => !offered.includes(kind as Kind)),
      ];
      if (offered.some((kind) => values.wasEdited(name + kind))) await save(kinds);
    }
    toast("Your choice is saved.");
  }
  const saved = ways.flatMap(({ name, chosen }) =>
    offered.map((kind) => [name + kind, chosen.includes(kind)] as const),
  );
  return (
    <Section title="What you are told" lead="All of these arrive under the bell in any case." isCard>
      <VerifyNotice {...account} />
      <Form submit="Save choice" saved={Object.fromEntries(saved)} onSubmit={saveAll}>
        <table className="kinds">
          <thead>
            <tr>
              <th>When</th>
              {ways.map(({ name }) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {offered.map((kind) => (
              <tr key={kind}>
                <td>{LABELS[kind]}</td>
                {ways.map(({ name }) => (
                  <td key={name} className="compact">
                    <Checkbox name={name + kind} label={`${name}: ${LABELS[kind]}`} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Form>
    </Section>
  );
}

export function NotificationSettings(): ReactElement {
  return (
    <Loaded result={useQuery(NotificationChoices)}>
      {(data) => (
        <>
          {data.about.pushKey && <PushSection pushKey={data.about.pushKey} />}
          <Choices {...data} />
        </>
      )}
    </Loaded>
  );
}
