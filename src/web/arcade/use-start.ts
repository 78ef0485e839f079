import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useMutate } from "../client/use-mutate.ts";
import { type BallWarInput, StartBallWar, StartBallWarAlone } from "../generated/operations.ts";
import { useOpenMatch } from "./current-round.tsx";

export const COUNTDOWN_SECONDS = { alone: 3, together: 10 };

type Start = <Variables extends OperationVariables>(
  mutation: TypedDocumentNode<{ match: { id: string } }, Variables>,
  variables: NoInfer<Variables>,
) => Promise<void>;

/** Starts a match and opens its page. */
export function useStart(): Start {
  const mutate = useMutate({ refreshes: false });
  const openMatch = useOpenMatch();
  return async (mutation, variables) => openMatch((await mutate(mutation, variables)).match.id);
}

/** Starts a round of BallWar in a session, or for the viewer alone. */
export function useStartRound(): (sessionId: string | undefined, settings?: BallWarInput) => Promise<void> {
  const start = useStart();
  return (sessionId, settings) =>
    sessionId
      ? start(StartBallWar, { sessionId, input: { ...settings, countdownSeconds: COUNTDOWN_SECONDS.together } })
      : start(StartBallWarAlone, { input: { ...settings, countdownSeconds: COUNTDOWN_SECONDS.alone } });
}
