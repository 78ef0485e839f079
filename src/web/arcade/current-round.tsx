import { makeVar } from "@apollo/client";
import { useApolloClient, useReactiveVar } from "@apollo/client/react";
import { type ReactElement, useEffect, useState } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { refresh } from "../client/refresh.ts";
import { useNews } from "../client/use-live.ts";
import { CurrentRound, type CurrentRoundSubscription } from "../generated/operations.ts";
import { Dialog } from "../ui/dialog.tsx";
import { toast } from "../ui/toast.tsx";

const roundVar = makeVar<CurrentRoundSubscription["currentRound"]>(null);

function pathOfMatch(id: string): string {
  return `/arcade/matches/${id}`;
}

/** Calls the viewer, on any page, to the round of BallWar that they are in. */
export function RoundCall(): ReactElement | null {
  const client = useApolloClient();
  const round = useReactiveVar(roundVar);
  const isThere = useLocation().pathname === pathOfMatch(round?.id ?? "");
  // Nothing but another dialog can be used above an open one.
  const [isAboveDialog, setIsAboveDialog] = useState(false);
  useNews(CurrentRound, {}, ({ currentRound }) => {
    if (currentRound?.id === roundVar()?.id) return;
    if (!currentRound && !isThere) toast("Your round of BallWar is over. The arcade has its replay.");
    // A dialog whose form is being sent is about to close, and may be what started the round.
    setIsAboveDialog(document.querySelector("dialog[open]:not(:has([aria-busy=true]))") !== null);
    roundVar(currentRound);
    void refresh(client);
  });
  useEffect(() => setIsAboveDialog(false), [isThere]);
  useEffect(() => () => void roundVar(null), []);
  if (isThere || !round) return null;

  const call = (
    <p className="notice call" role="alert">
      <title>Your round of BallWar is on</title>
      You are in a round of BallWar{round.session && ` in “${round.session.displayName}”`}.
      <Link className="button primary" to={pathOfMatch(round.id)}>
        Go to the round
      </Link>
    </p>
  );
  if (!isAboveDialog) return call;
  return (
    <Dialog title="A round begins" onClose={() => setIsAboveDialog(false)}>
      {call}
    </Dialog>
  );
}

/** Opens a match's page, unless the call to a round has already led there. */
export function useOpenMatch(): (id: string) => void {
  const navigate = useNavigate();
  return (id) => void (location.pathname !== pathOfMatch(id) && navigate(pathOfMatch(id)));
}

/** Takes a viewer who waits for a session's next round to it when it begins. */
export function useFollowRound(sessionId: string | undefined): void {
  const openMatch = useOpenMatch();
  const round = useReactiveVar(roundVar);
  const [earlierId] = useState(round?.id);
  const nextId = sessionId !== undefined && round?.session?.id === sessionId && round.id !== earlierId && round.id;
  useEffect(() => void (nextId && openMatch(nextId)), [nextId]);
}
