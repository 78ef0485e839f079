import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useNavigate } from "react-router";
import { refresh } from "../client/refresh.ts";
import { useRefetchAt } from "../client/use-live.ts";
import { type Mutate, useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { Action, type Confirmation } from "../ui/action.tsx";
import { toast } from "../ui/toast.tsx";
import { costOfJoining, costOfLeaving } from "./seat-costs.ts";
import { opensLater } from "./sign-up-times.ts";

interface Props {
  session: api.SessionRowFragment;
  inviteCode?: string;
}

/** Shows the one action that the viewer can take on their seat, if there is one. */
export function SeatButton({ session, inviteCode }: Props): ReactElement | null {
  const client = useApolloClient();
  const navigate = useNavigate();
  const send = useMutate({ refreshes: false });
  // No event says that a session has ended, or that its sign-up has opened or closed.
  useRefetchAt(session.hasEnded ? null : session.endsAt);
  useRefetchAt(
    session.hasEnded
      ? null
      : opensLater(session)
        ? session.signUpOpensAt
        : session.isSignUpOpen
          ? session.signUpClosesAt
          : null,
  );
  const { id, hasEnded, seatsLeft, viewerIsOwner, viewerIsSeated, viewerWaitlistPosition, viewerWasRemoved } = session;
  if (hasEnded || viewerWasRemoved || (viewerIsOwner && viewerIsSeated)) return null;

  const mutate: Mutate = async (mutation, variables) => {
    const data = await send(mutation, variables);
    // What the device keeps for when it is offline must follow.
    void client.refetchQueries({ include: [api.ComingSessions] }).catch(() => undefined);
    return data;
  };
  async function askIfCostly(verb: string, cost: Promise<string>): Promise<Confirmation | null> {
    const consequence = await cost;
    return consequence ? { question: `${verb} “${session.displayName}”?`, consequence } : null;
  }
  async function leave(): Promise<void> {
    if ((await mutate(api.LeaveSession, { id, keepSeat: !viewerIsSeated })).leaveSession) return;
    // A private session is hidden from a player who has left it.
    toast(`You have left “${session.displayName}”.`);
    if (location.pathname === `/sessions/${id}`) await navigate("/sessions", { replace: true });
    await refresh(client);
  }

  if (viewerIsSeated || viewerWaitlistPosition) {
    return (
      <Action run={leave} confirm={() => askIfCostly("Leave", costOfLeaving(client, id))}>
        {viewerIsSeated ? "Leave" : "Leave waitlist"}
      </Action>
    );
  }
  if (session.isCancelled || !(session.isSignUpOpen || session.viewerCanManage)) return null;

  // In the rush of an opening, the seat may be gone by now. A place in line is then better than a refusal.
  async function join(): Promise<void> {
    if (!session.signUpOpensAt) return void (await mutate(api.JoinSession, { id, inviteCode }));
    const { viewerWaitlistPosition: position } = (await mutate(api.JoinWaitlist, { id, inviteCode })).joinWaitlist;
    if (position) toast(`The seats had just gone. You are number ${position} in line.`);
  }
  const confirm = (): Promise<Confirmation | null> => askIfCostly("Join", costOfJoining(client, id, inviteCode));
  return seatsLeft === 0 ? (
    <Action confirm={confirm} run={() => mutate(api.JoinWaitlist, { id, inviteCode })}>
      Join waitlist
    </Action>
  ) : (
    <Action tone="primary" confirm={confirm} run={join}>
      Join
    </Action>
  );
}
