import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useNavigate } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { CreateSession, StartBallWar } from "../generated/operations.ts";
import { VIEWER_ZONE } from "../ui/format.ts";

const SOLO_SESSION_MINUTES = 30;

type Start = <Variables extends OperationVariables>(
  mutation: TypedDocumentNode<{ match: { id: string } }, Variables>,
  variables: NoInfer<Variables>,
) => Promise<void>;

/** Starts a match and opens its page. */
export function useStart(): Start {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  return async (mutation, variables) => navigate(`/arcade/matches/${(await mutate(mutation, variables)).match.id}`);
}

/** Every round of BallWar needs a session, so a solo round gets a private one. */
export function useStartAlone(): (gameId: string) => Promise<void> {
  const mutate = useMutate({ refreshes: false });
  const start = useStart();
  return async (gameId) => {
    const { createSession } = await mutate(CreateSession, {
      input: {
        gameId,
        title: "BallWar practice",
        capacity: 1,
        visibility: "PRIVATE",
        durationMinutes: SOLO_SESSION_MINUTES,
        timeZone: VIEWER_ZONE,
      },
    });
    await start(StartBallWar, { sessionId: createSession.id });
  };
}
