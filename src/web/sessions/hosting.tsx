import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, useNavigate } from "react-router";
import { refresh } from "../client/refresh.ts";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { PictureButton } from "../pictures/picture-button.tsx";
import { Action } from "../ui/action.tsx";
import { Field } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { AddCohostButton } from "./cohosts.tsx";
import { LaterTooAction } from "./later-too.tsx";
import { RosterCsvButton } from "./roster-csv.tsx";
import { costOfLeaving } from "./seat-costs.ts";

interface Props {
  session: api.FullSessionFragment;
}

function CancelButton({ session: { id } }: Props): ReactElement {
  const mutate = useMutate();
  return (
    <FormButton
      label="Cancel the session"
      title="Cancel this session?"
      submit="Call it off"
      tone="danger"
      onSubmit={(values) => mutate(api.CancelSession, { id, reason: values.optional("reason") })}
    >
      <p>Those who meant to come are told. The roster and the comments stay, and a host can reinstate it.</p>
      <Field name="reason" label="Reason" hint="Optional." autoComplete="off" />
    </FormButton>
  );
}

function SitOutButton({ session: { id } }: Props): ReactElement {
  const client = useApolloClient();
  const mutate = useMutate();
  return (
    <Action
      confirm={async () => ({
        question: "Sit this one out?",
        consequence: `You give up your seat and stay the owner. ${await costOfLeaving(client, id)}`,
      })}
      run={() => mutate(api.SitOut, { id })}
    >
      Sit out
    </Action>
  );
}

function StepDownButton({ session }: Props): ReactElement {
  const client = useApolloClient();
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  async function stepDown(andLater: boolean): Promise<void> {
    const isStillVisible = (await mutate(api.StepDown, { id: session.id, andLater })).stepDown;
    await (isStillVisible ? refresh(client) : navigate("/sessions", { replace: true }));
  }
  return (
    <LaterTooAction
      session={session}
      question="Step down as the owner?"
      consequence="You leave, and the session passes to a co-host, or else to the longest-seated player. With neither, it is deleted."
      run={stepDown}
    >
      Step down
    </LaterTooAction>
  );
}

function DeleteButton({ session }: Props): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  async function remove(andLater: boolean): Promise<void> {
    const { id } = session;
    await (andLater ? mutate(api.DeleteSeries, { id }) : mutate(api.DeleteSession, { id }));
    await navigate("/sessions", { replace: true });
  }
  return (
    <LaterTooAction
      session={session}
      question="Delete this session?"
      consequence="Its players lose their seats, and are told. Its comments go too."
      run={remove}
    >
      Delete
    </LaterTooAction>
  );
}

/** Gathers what only hosts may do, for the session's menu. */
export function HostActions({ session }: Props): ReactElement {
  const { id, hasEnded, isCancelled, viewerHasOwnerRights, viewerIsOwner, viewerIsSeated } = session;
  return (
    <>
      {!isCancelled && !hasEnded && (
        <Link className="button" to={`/polls/new?session=${id}`}>
          Open a poll
        </Link>
      )}
      <PictureButton nodeId={session.nodeId} hasPicture={session.hasOwnPicture} />
      {viewerHasOwnerRights && !hasEnded && <AddCohostButton session={session} />}
      <RosterCsvButton id={id} />
      <hr />
      {viewerIsOwner && viewerIsSeated && !hasEnded && <SitOutButton session={session} />}
      {viewerIsOwner && !hasEnded && <StepDownButton session={session} />}
      {!isCancelled && !hasEnded && <CancelButton session={session} />}
      {viewerHasOwnerRights && <DeleteButton session={session} />}
    </>
  );
}
