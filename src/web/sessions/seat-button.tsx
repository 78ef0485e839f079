import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { refresh } from "../client/create-client.ts";
import { useMutate } from "../client/use-mutate.ts";
import { JoinSession, JoinWaitlist, LeaveSession, type SessionRowFragment } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";

/** Shows the one action that the viewer can take on their seat, if there is one. */
export function SeatButton({
  session,
  inviteCode,
}: {
  session: SessionRowFragment;
  inviteCode?: string;
}): ReactElement | null {
  const client = useApolloClient();
  const mutate = useMutate({ refreshes: false });
  const { id, hasEnded, seatsLeft, viewerIsOwner, viewerIsSeated, viewerWaitlistPosition } = session;
  if (hasEnded || (viewerIsOwner && viewerIsSeated)) return null;

  async function leave(): Promise<void> {
    // A private session is hidden from a player who has left it.
    if (!(await mutate(LeaveSession, { id })).leaveSession) refresh(client);
  }
  async function join(): Promise<void> {
    await mutate(JoinSession, { id, inviteCode }).catch((error: unknown) => {
      // Someone else has probably taken the last seat.
      refresh(client);
      throw error;
    });
  }

  if (viewerIsSeated) return <Action run={leave}>Leave</Action>;
  if (viewerWaitlistPosition) return <Action run={leave}>Leave waitlist</Action>;
  if (seatsLeft > 0)
    return (
      <Action tone="primary" run={join}>
        Join
      </Action>
    );
  return <Action run={() => mutate(JoinWaitlist, { id, inviteCode })}>Join waitlist</Action>;
}
