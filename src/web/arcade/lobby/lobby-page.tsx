import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { ArcadeSessionById, type ArcadeSessionFragment, BuiltInGames } from "../../generated/operations.ts";
import { useFilters } from "../../ui/filters.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Missing, Page } from "../../ui/page.tsx";
import { useFollowRound } from "../current-round.tsx";
import { useFreshQuest } from "../quest-note.tsx";
import { GameCards } from "./game-cards.tsx";
import { AllMatches, RunningMatches } from "./match-lists.tsx";
import { ScenarioList } from "./scenario-list.tsx";

function Lobby({ session }: { session?: ArcadeSessionFragment }): ReactElement {
  const games = useQuery(BuiltInGames).data?.games.edges.map(({ node }) => node) ?? [];
  useFreshQuest();
  return (
    <Page title="Arcade" lead="Three games that the hall runs itself, so a win here can settle a quest.">
      {session && (
        <p className="notice">
          <span>
            Matches start in the session <Link to={`/sessions/${session.id}`}>{session.displayName}</Link>.
          </span>
          <Link to="/arcade">Play outside it</Link>
        </p>
      )}
      <GameCards ballWarId={games.find(({ engine }) => engine === "BALLWAR")?.id} session={session} />
      <RunningMatches />
      <div className="columns">
        <ScenarioList engine="ADVENTURE" title="Worlds" noun="world" sessionId={session?.id} />
        <ScenarioList engine="MAZE" title="Mazes" noun="maze" sessionId={session?.id} />
      </div>
      <AllMatches games={games} />
    </Page>
  );
}

function SessionLobby({ id }: { id: string }): ReactElement {
  useFollowRound(id);
  const result = useQuery(ArcadeSessionById, { variables: { id } });
  const session = result.data?.session;
  if (session === null) return <Missing what="session" />;
  // The lobby's lists load meanwhile, but nothing can be started before its session is known.
  return (
    <>
      <Loaded result={result}>{() => null}</Loaded>
      <div hidden={!session}>
        <Lobby session={session} />
      </div>
    </>
  );
}

export function LobbyPage(): ReactElement {
  const sessionId = useFilters()[0].get("session");
  return sessionId ? <SessionLobby id={sessionId} /> : <Lobby />;
}
