import type { SessionEntryFragment } from "../generated/operations.ts";

/** Says in a word how the viewer takes part in a session, or returns null if they do not. */
export function partIn(session: SessionEntryFragment): string | null {
  if (session.viewerIsOwner) return "Yours";
  if (session.viewerIsCohost) return "Co-host";
  if (session.viewerIsSeated) return "Seated";
  if (session.viewerWaitlistPosition) return "Waiting";
  return session.viewerReply === "MAYBE" ? "Maybe" : null;
}
