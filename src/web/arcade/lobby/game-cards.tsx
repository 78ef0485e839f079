import type { ReactElement, ReactNode } from "react";
import type { ArcadeSessionFragment, Engine } from "../../generated/operations.ts";
import { QuestNote } from "../quest-note.tsx";
import { AdventurePoster, BallWarPoster, MazePoster } from "./posters.tsx";
import { StartRound } from "./start-round.tsx";
import { StartScenario } from "./start-scenario.tsx";

interface CardProps {
  engine: Engine;
  title: string;
  poster: ReactNode;
  pitch: string;
  children: ReactNode;
}

function GameCard({ engine, title, poster, pitch, children }: CardProps): ReactElement {
  return (
    <section className="card game-card" aria-label={title}>
      <svg className="poster" viewBox="0 0 15 7" aria-hidden="true">
        {poster}
      </svg>
      <h2>{title}</h2>
      <div>
        <p className="muted">{pitch}</p>
        <QuestNote engine={engine} isStandard />
      </div>
      <div className="actions">{children}</div>
    </section>
  );
}

export function GameCards({
  ballWarId,
  session,
}: {
  ballWarId?: string;
  session?: ArcadeSessionFragment;
}): ReactElement {
  return (
    <div className="game-cards">
      <GameCard
        engine="ADVENTURE"
        title="The adventure"
        poster={<AdventurePoster />}
        pitch="The sea has gone out and stayed out. Fetch it back, with your wits and a bag that holds four things."
      >
        <StartScenario engine="ADVENTURE" label="Begin the adventure" tone="primary" sessionId={session?.id} />
      </GameCard>
      <GameCard
        engine="MAZE"
        title="The maze"
        poster={<MazePoster />}
        pitch="Climb three floors, collect skills and dodge the assistants, then face the instructor."
      >
        <StartScenario engine="MAZE" label="Enter the maze" tone="primary" sessionId={session?.id} />
      </GameCard>
      {ballWarId && (
        <GameCard
          engine="BALLWAR"
          title="BallWar"
          poster={<BallWarPoster />}
          pitch="Eat the smaller balls and keep away from the larger. Live, for one to eight players."
        >
          <StartRound gameId={ballWarId} session={session} />
        </GameCard>
      )}
    </div>
  );
}
