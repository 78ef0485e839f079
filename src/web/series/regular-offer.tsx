import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { JoinSeries, type SeriesOfferFragment } from "../generated/operations.ts";
import { useInviteCode } from "../sessions/invite-code.ts";
import { costOfJoiningSeries } from "../sessions/seat-costs.ts";
import { Action, type Confirmation } from "../ui/action.tsx";

/** Offers a place in every date to a viewer who can have one. */
export function RegularOffer({ series }: { series: SeriesOfferFragment }): ReactElement | null {
  const client = useApolloClient();
  const mutate = useMutate();
  const inviteCode = useInviteCode();
  const { id, viewerIsRegular, viewerCanJoin } = series;
  if (viewerIsRegular || !viewerCanJoin) return null;
  async function askIfClashing(): Promise<Confirmation | null> {
    const consequence = await costOfJoiningSeries(client, id, inviteCode);
    return consequence ? { question: "Become a regular?", consequence } : null;
  }
  return (
    <div className="actions">
      <Action confirm={askIfClashing} run={() => mutate(JoinSeries, { id, inviteCode })}>
        Become a regular
      </Action>
      <p className="muted body">You get a seat in each coming date, or a place in line where one is full.</p>
    </div>
  );
}
