import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { ArcadeSessionById, type ArcadeSessionFragment, BuiltInGames } from "../../generated/operations.ts";
import { useFilters } from "../../ui/filters.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Missing, Page } from "../../ui/page.tsx";
import { useFollowRound } from "../current-round.tsx";
import { GameCards } from "./game-cards.tsx";
import { AllMatches, RunningMatches } from "./match-lists.tsx";
import { ScenarioList } from "./scenario-list.tsx";

function Lobby({ session }: { session?: ArcadeSessionFragment }): ReactElement {
  const result = useQuery(BuiltInGames);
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
      <Loaded result={result}>
        {(data) => {
          const games = data.games.edges.map(({ node }) => node);
          return (
            <>
              <GameCards ballWarId={games.find(({ engine }) => engine === "BALLWAR")?.id} session={session} />
              <RunningMatches />
              <div className="columns">
                <ScenarioList engine="ADVENTURE" title="Worlds" noun="world" sessionId={session?.id} />
                <ScenarioList engine="MAZE" title="Mazes" noun="maze" sessionId={session?.id} />
              </div>
              <AllMatches games={games} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

function SessionLobby({ id }: { id: string }): ReactElement {
  useFollowRound(id);
  return (
    <Loaded result={useQuery(ArcadeSessionById, { variables: { id } })}>
      {({ session }) => (session ? <Lobby session={session} /> : <Missing what="session" />)}
    </Loaded>
  );
}

export function LobbyPage(): ReactElement {
  const sessionId = useFilters()[0].get("session");
  return sessionId ? <SessionLobby id={sessionId} /> : <Lobby />;
}
