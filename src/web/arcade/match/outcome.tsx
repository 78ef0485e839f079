import type { ReactElement } from "react";
import { useViewer } from "../../app/viewer.tsx";
import { type MatchDetailsFragment, StartAdventure, StartMaze } from "../../generated/operations.ts";
import { Action } from "../../ui/action.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import { RoundForm } from "../ballwar/round-form.tsx";
import { useFollowRound } from "../current-round.tsx";
import { useStart, useStartRound } from "../use-start.ts";
import { verdictOf, whyLost } from "./verdict.ts";

interface Props {
  match: MatchDetailsFragment;
  isPlayer: boolean;
}

function RoundAgain({ match: { session, players, ballWarSettings }, isPlayer }: Props): ReactElement | null {
  const startRound = useStartRound();
  const where = session?.viewerCanManage && !session.hasEnded ? session : undefined;
  if (!ballWarSettings || !(where ?? (isPlayer && players.length === 1))) return null;
  // The cache's objects have a `__typename`, which an input must not have.
  const { seconds, ballsPerPlayer } = ballWarSettings;
  const recipes = ballWarSettings.recipes?.map(({ behaviors, paint, count, radius, speed }) => {
    return { behaviors, paint, count, radius, speed };
  });
  const settings = { seconds, ballsPerPlayer, recipes };
  return (
    <>
      <DialogButton label="Change settings" title="Another round">
        {(close) => <RoundForm sessions={where ? [where] : []} initial={settings} close={close} />}
      </DialogButton>
      <Action tone="primary" run={() => startRound(where?.id, settings)}>
        Play again
      </Action>
    </>
  );
}

function ScenarioAgain({ match: { view, scenario, session }, isPlayer }: Props): ReactElement | null {
  const start = useStart();
  if (!isPlayer) return null;
  if (!scenario) return <p>Its {view.__typename === "MazeView" ? "maze" : "world"} has been deleted.</p>;
  const where = { scenarioId: scenario.id, sessionId: session && !session.hasEnded ? session.id : undefined };
  const run = (): Promise<void> =>
    view.__typename === "AdventureView"
      ? start(StartAdventure, { ...where, characterName: view.characterName })
      : start(StartMaze, where);
  return (
    <Action tone="primary" run={run}>
      Play again
    </Action>
  );
}

export function Outcome(props: Props): ReactElement {
  const { match } = props;
  const viewerId = useViewer().id;
  useFollowRound(match.session?.id);
  return (
    <div className="notice outcome">
      <div role="status">
        <p className="verdict">{verdictOf(match, viewerId)}</p>
        <p>{props.isPlayer && whyLost(match, viewerId)}</p>
      </div>
      <div className="actions">
        {match.game.engine === "BALLWAR" ? <RoundAgain {...props} /> : <ScenarioAgain {...props} />}
      </div>
    </div>
  );
}
