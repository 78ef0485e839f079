import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { type Reply, type SessionDetailsFragment, SetReply } from "../generated/operations.ts";
import { Action, type Confirmation } from "../ui/action.tsx";
import { useInviteCode } from "./invite-code.ts";
import { costOfLeaving } from "./seat-costs.ts";

export const REPLY_LABELS: Record<Reply, string> = { MAYBE: "Maybe", CANNOT_COME: "Cannot come" };

/** Offers the answers that hold no seat. A player who has a place can only give it up. */
export function ReplyButtons({ session }: { session: SessionDetailsFragment }): ReactElement | null {
  const client = useApolloClient();
  const mutate = useMutate();
  const inviteCode = useInviteCode();
  const { id, viewerReply, viewerIsSeated } = session;
  if (session.hasEnded || session.isCancelled || session.viewerWasRemoved || session.viewerIsOwner) return null;

  async function askFirst(): Promise<Confirmation> {
    return {
      question: viewerIsSeated ? "Give up your seat?" : "Give up your place in line?",
      consequence: `The others see that you cannot come. ${await costOfLeaving(client, id)}`,
    };
  }
  if (viewerIsSeated || session.viewerWaitlistPosition) {
    return (
      <Action confirm={askFirst} run={() => mutate(SetReply, { id, reply: "CANNOT_COME", giveUpSeat: viewerIsSeated })}>
        {REPLY_LABELS.CANNOT_COME}
      </Action>
    );
  }
  return (
    <>
      {(["MAYBE", "CANNOT_COME"] as const).map((reply) => (
        <Action
          key={reply}
          isPressed={reply === viewerReply}
          run={() => mutate(SetReply, { id, inviteCode, reply: reply === viewerReply ? null : reply })}
        >
          {REPLY_LABELS[reply]}
        </Action>
      ))}
    </>
  );
}
