import { makeVar } from "@apollo/client";
import { useApolloClient, useReactiveVar } from "@apollo/client/react";
import { type ReactElement, useEffect, useState } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { refresh } from "../client/refresh.ts";
import { useNews } from "../client/use-live.ts";
import { CurrentRound, type CurrentRoundSubscription } from "../generated/operations.ts";

const roundVar = makeVar<CurrentRoundSubscription["currentRound"]>(null);

/** Calls the viewer, on any page, to the round of BallWar that they are in. */
export function RoundCall(): ReactElement | null {
  const client = useApolloClient();
  const round = useReactiveVar(roundVar);
  const path = `/arcade/matches/${round?.id ?? ""}`;
  useNews(CurrentRound, {}, ({ currentRound }) => {
    if (currentRound?.id !== roundVar()?.id) void refresh(client);
    roundVar(currentRound);
  });
  useEffect(() => () => void roundVar(null), []);
  if (useLocation().pathname === path || !round) return null;
  return (
    <p className="notice call" role="alert">
      You are in a round of BallWar{round.session && ` in “${round.session.displayName}”`}.
      <Link className="button primary" to={path}>
        Go to the round
      </Link>
    </p>
  );
}

/** Opens a match's page, unless the call to a round has already led there. */
export function useOpenMatch(): (id: string) => void {
  const navigate = useNavigate();
  return (id) => void (location.pathname !== `/arcade/matches/${id}` && navigate(`/arcade/matches/${id}`));
}

/** Takes a viewer who waits for a session's next round to it when it begins. */
export function useFollowRound(sessionId: string | undefined): void {
  const openMatch = useOpenMatch();
  const round = useReactiveVar(roundVar);
  const [earlierId] = useState(round?.id);
  const nextId = sessionId !== undefined && round?.session?.id === sessionId && round.id !== earlierId && round.id;
  useEffect(() => void (nextId && openMatch(nextId)), [nextId]);
}
