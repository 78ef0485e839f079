import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useNavigate } from "react-router";
import { Failure } from "../client/failure.ts";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Checkbox, Field } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import { savedSession, SessionFields, sessionInput } from "./session-fields.tsx";

interface Props {
  session: api.SessionDetailsFragment;
}

function LaterToo({ session }: Props): ReactElement | null {
  return session.seriesId ? <Checkbox name="series" label="Also the later sessions of this series" /> : null;
}

function EditForm({ session, close }: Props & { close: () => void }): ReactElement {
  const mutate = useMutate();
  async function save(values: Values): Promise<void> {
    const input = sessionInput(values);
    const start = values.wasEdited("time") && { startsAt: input.startsAt };
    const variables = { id: session.id, input: { ...values.changes(input), ...start } };
    await (values.has("series") ? mutate(api.UpdateSeries, variables) : mutate(api.UpdateSession, variables));
    close();
  }
  return (
    <Form submit="Save" saved={savedSession(session)} onSubmit={save} onCancel={close}>
      <SessionFields />
      <LaterToo session={session} />
    </Form>
  );
}

export function EditAndDelete({ session }: Props): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  async function remove(values: Values): Promise<void> {
    await (values.has("series")
      ? mutate(api.DeleteSeries, { id: session.id })
      : mutate(api.DeleteSession, { id: session.id }));
    await navigate("/sessions", { replace: true });
  }
  return (
    <>
      <DialogButton label="Edit" title="Edit the session">
        {(close) => <EditForm session={session} close={close} />}
      </DialogButton>
      <DialogButton label="Delete" title="Delete this session?">
        {(close) => (
          <Form submit="Delete" tone="danger" onSubmit={remove} onCancel={close}>
            <p>Its players lose their seats, and are told.</p>
            <LaterToo session={session} />
          </Form>
        )}
      </DialogButton>
    </>
  );
}

export function AddPlayerButton({ session }: Props): ReactElement {
  const client = useApolloClient();
  const mutate = useMutate();
  async function add(values: Values): Promise<void> {
    const variables = { username: values.text("username") };
    const player = (await client.query({ query: api.PlayerByUsername, variables, fetchPolicy: "no-cache" })).data
      ?.playerByUsername;
    if (!player) throw new Failure("No player has that username.", "username");
    await mutate(api.AddPlayer, { id: session.id, playerId: player.id });
  }
  return (
    <DialogButton label="Add a player">
      {(close) => (
        <Form submit="Add" onSubmit={(values) => add(values).then(close)} onCancel={close}>
          <Field name="username" label="Username" required autoComplete="off" autoCapitalize="none" />
        </Form>
      )}
    </DialogButton>
  );
}

/** The code comes after the `#`, which a browser never sends, so it reaches no log. */
export function InviteLink({ session: { id, inviteCode } }: Props): ReactElement {
  const mutate = useMutate({ refreshes: false });
  return (
    <Section
      title="Invite"
      lead={
        inviteCode ? "Any member with this link can see the session and join it." : "Any member can open this link."
      }
      actions={
        inviteCode && (
          <Action
            confirm={{
              question: "Replace the invite link?",
              consequence: "The one that you have handed out stops working.",
            }}
            run={() => mutate(api.ResetInviteCode, { id })}
          >
            Replace the link
          </Action>
        )
      }
    >
      <Copyable
        label="Invite link"
        text={location.origin + (inviteCode ? `/invite#${inviteCode}` : `/sessions/${id}`)}
      />
    </Section>
  );
}
