import { compact } from "es-toolkit";
import { Bell } from "lucide-react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { type SessionDetailsFragment, SetSignUpAlert } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { count, formatInstant } from "../ui/format.ts";
import { useInviteCode } from "./invite-code.ts";
import { opensLater } from "./sign-up-times.ts";

/** Says when one can sign up, and how many more players are needed. */
export function TurnoutNotes({ session }: { session: SessionDetailsFragment }): ReactElement | null {
  const mutate = useMutate({ refreshes: false });
  const inviteCode = useInviteCode();
  const { id, signUpOpensAt, signUpClosesAt, isSignUpOpen, playersNeeded, viewerHasSignUpAlert: isOn } = session;
  if (session.hasEnded || session.isCancelled) return null;
  const isEarly = signUpOpensAt && opensLater(session);
  const sentences = compact([
    isEarly && `Sign-up opens on ${formatInstant(signUpOpensAt)}.`,
    signUpClosesAt && `Sign-up ${isEarly || isSignUpOpen ? "closes" : "closed"} on ${formatInstant(signUpClosesAt)}.`,
    playersNeeded > 0 && `It needs ${count(playersNeeded, "more player")}.`,
  ]);
  if (sentences.length === 0) return null;
  const canSee = session.visibility === "PUBLIC" || !inviteCode || session.viewerReply;
  return (
    <div className="notice">
      <p>{sentences.join(" ")}</p>
      {isEarly && canSee && !session.viewerIsSeated && !session.viewerWasRemoved && (
        <Action icon={Bell} isPressed={isOn} run={() => mutate(SetSignUpAlert, { id, isOn: !isOn })}>
          Tell me when it opens
        </Action>
      )}
    </div>
  );
}
