import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { refresh } from "../client/refresh.ts";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { Action, type Confirmation } from "../ui/action.tsx";
import { count } from "../ui/format.ts";

/** Shows the one action that the viewer can take on their seat, if there is one. */
export function SeatButton({
  session,
  inviteCode,
}: {
  session: api.SessionRowFragment;
  inviteCode?: string;
}): ReactElement | null {
  const client = useApolloClient();
  const mutate = useMutate({ refreshes: false });
  const { id, hasEnded, seatsLeft, viewerIsOwner, viewerIsSeated, viewerWaitlistPosition, viewerWasRemoved } = session;
  if (hasEnded || viewerWasRemoved || (viewerIsOwner && viewerIsSeated)) return null;

  /** Asks the server, since a list may not know that someone has begun to wait. */
  async function whatLeavingCosts(): Promise<Confirmation | null> {
    const { data } = await client.query({ query: api.CostOfLeaving, variables: { id }, fetchPolicy: "no-cache" });
    const now = data?.session;
    const waiting = now?.viewerIsSeated ? now.waitlist.totalCount : 0;
    const behind = now?.viewerWaitlistPosition ? now.waitlist.totalCount - now.viewerWaitlistPosition : 0;
    const costs = [
      behind > 0 && `You could come back only behind the ${count(behind, "player")} now after you.`,
      waiting > 0 && `Your seat goes at once to the next in line, with ${count(waiting, "player")} waiting.`,
      now?.visibility === "PRIVATE" && !now.viewerCanManage && "It is private, so you need an invitation to come back.",
    ].filter(Boolean);
    return costs.length > 0 ? { question: `Leave “${session.displayName}”?`, consequence: costs.join(" ") } : null;
  }
  async function leave(): Promise<void> {
    // A private session is hidden from a player who has left it.
    if (!(await mutate(api.LeaveSession, { id })).leaveSession) await refresh(client);
  }

  if (viewerIsSeated || viewerWaitlistPosition) {
    return (
      <Action run={leave} confirm={whatLeavingCosts}>
        {viewerIsSeated ? "Leave" : "Leave waitlist"}
      </Action>
    );
  }
  if (seatsLeft === 0) return <Action run={() => mutate(api.JoinWaitlist, { id, inviteCode })}>Join waitlist</Action>;
  return (
    <Action tone="primary" run={() => mutate(api.JoinSession, { id, inviteCode })}>
      Join
    </Action>
  );
}
