import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { ReinstateSession, type SessionDetailsFragment } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { describeClashes } from "./seat-costs.ts";

/** Shows that a session is off, or else that the viewer sits elsewhere at its time. */
export function SessionNotices({ session }: { session: SessionDetailsFragment }): ReactElement | null {
  const mutate = useMutate();
  const { id, hasEnded, cancelReason, viewerClashes } = session;
  if (session.isCancelled) {
    return (
      <div className="notice error" role="status">
        <p className="prose">
          <strong>This session is cancelled.</strong> {cancelReason}
        </p>
        {session.viewerCanManage && !hasEnded && (
          <Action run={() => mutate(ReinstateSession, { id })}>Reinstate</Action>
        )}
      </div>
    );
  }
  if (hasEnded || session.viewerWasRemoved || viewerClashes.length === 0) return null;
  return <p className="notice">{describeClashes(viewerClashes)}</p>;
}
