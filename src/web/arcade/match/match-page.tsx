import { useQuery, useSubscription } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { Link, useParams } from "react-router";
import { useViewer } from "../../app/viewer.tsx";
import { refresh } from "../../client/refresh.ts";
import { useMutate } from "../../client/use-mutate.ts";
import { AbandonMatch, MatchById, MatchChanged, type MatchDetailsFragment } from "../../generated/operations.ts";
import { Action } from "../../ui/action.tsx";
import { joinWithDots } from "../../ui/format.ts";
import { Loaded } from "../../ui/loaded.tsx";
import { Missing, Page } from "../../ui/page.tsx";
import { BallWar } from "../ballwar/ballwar.tsx";
import { namesOf } from "../match-row.tsx";
import { QuestNote, useFreshQuest } from "../quest-note.tsx";
import { Interruption } from "./interruption.tsx";
import { Outcome } from "./outcome.tsx";
import { TurnGame } from "./turn-game.tsx";

/** A mutation's reply and a live update travel separately, so an older state can arrive after a newer one. */
function useNewest(match: MatchDetailsFragment): MatchDetailsFragment {
  const [newest, setNewest] = useState(match);
  const isOlder = match.status === "RUNNING" && (match.turn < newest.turn || newest.status !== "RUNNING");
  if (match !== newest && !isOlder) setNewest(match);
  return newest;
}

function Match({ latest }: { latest: MatchDetailsFragment }): ReactElement {
  const match = useNewest(latest);
  const { id, game, scenario, session, players } = match;
  const viewer = useViewer();
  const mutate = useMutate({ refreshes: false });
  const isRunning = match.status === "RUNNING";
  const isPlayer = players.some((player) => player.id === viewer.id);
  const canAbandon = (isPlayer && players.length === 1) || session?.viewerCanManage === true || viewer.role === "ADMIN";
  const Game = game.engine === "BALLWAR" ? BallWar : TurnGame;
  const { error, restart } = useSubscription(MatchChanged, {
    variables: { id },
    skip: !isRunning,
    onData: ({ client, data }) => void (data.data?.matchChanged === null && refresh(client)),
  });
  return (
    <Page
      title={game.name}
      lead={joinWithDots(scenario?.name, namesOf(players), isRunning && !isPlayer && "Watching live")}
      actions={
        <>
          {isRunning && canAbandon && (
            <Action
              confirm={{
                question: "Abandon this match?",
                consequence: "It ends with no winner, and can still be replayed.",
              }}
              run={() => mutate(AbandonMatch, { id })}
            >
              Abandon
            </Action>
          )}
          <Link className="button" to={session ? `/sessions/${session.id}` : "/arcade"}>
            {session ? "To the session" : "To the arcade"}
          </Link>
        </>
      }
    >
      {isRunning ? <Interruption error={error} retry={restart} /> : <Outcome match={match} isPlayer={isPlayer} />}
      {isPlayer && game.engine && match.status !== "ABANDONED" && (
        <QuestNote {...match} engine={game.engine} isStandard={match.countsForQuests} />
      )}
      <Game match={match} isPlaying={isPlayer && isRunning} />
    </Page>
  );
}

export function MatchPage(): ReactElement {
  const { id = "" } = useParams();
  useFreshQuest();
  return (
    <Loaded result={useQuery(MatchById, { variables: { id } })}>
      {({ match }) => (match ? <Match key={match.id} latest={match} /> : <Missing what="match" />)}
    </Loaded>
  );
}
