import { useApolloClient } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router";
import { Failure } from "../client/failure.ts";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Checkbox, Field } from "../ui/fields.tsx";
import { Form, type Values } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import { SessionFields, type SessionInput, sessionInput } from "./session-fields.tsx";

interface Props {
  session: api.SessionDetailsFragment;
}

function LaterToo({ session }: Props): ReactElement | null {
  return session.seriesId ? <Checkbox name="series" label="Also the later sessions of this series" /> : null;
}

/** Only edited fields are sent, so that saving undoes neither another user's change nor one to a later occurrence. */
function changesTo(session: api.SessionDetailsFragment, input: SessionInput): api.UpdateSessionInput {
  const before = { ...session, startsAt: `${session.startsAt.slice(0, 16)}:00.000Z` };
  return Object.fromEntries(
    Object.entries(input).filter(([name, value]) => value !== before[name as keyof typeof before]),
  );
}

function EditForm({ close, ...props }: Props & { close: () => void }): ReactElement {
  const mutate = useMutate();
  const [session] = useState(props.session);
  async function save(values: Values): Promise<void> {
    const variables = { id: session.id, input: changesTo(session, sessionInput(values)) };
    await (values.has("series") ? mutate(api.UpdateSeries, variables) : mutate(api.UpdateSession, variables));
    close();
  }
  return (
    <Form submit="Save" onSubmit={save} onCancel={close}>
      <SessionFields session={session} />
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
      actions={inviteCode && <Action run={() => mutate(api.ResetInviteCode, { id })}>Replace the link</Action>}
    >
      <Copyable
        label="Invite link"
        text={location.origin + (inviteCode ? `/invite#${inviteCode}` : `/sessions/${id}`)}
      />
    </Section>
  );
}
