import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../../app/viewer.tsx";
import { type ArcadeSessionFragment, OwnedSessions } from "../../generated/operations.ts";
import { Action } from "../../ui/action.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { useKeyChoice } from "../ballwar/key-choice.ts";
import { KeyPicker } from "../ballwar/key-picker.tsx";
import { RoundForm } from "../ballwar/round-form.tsx";
import { useStartRound } from "../use-start.ts";

function OwnedSessionsForm({ gameId, close }: { gameId: string; close: () => void }): ReactElement {
  return (
    <Loaded result={useQuery(OwnedSessions, { variables: { ownerId: useViewer().id } })}>
      {({ sessions: { edges } }) => {
        // The next session in which others are seated comes first. One with a single seat can have none.
        const sessions = edges
          .map(({ node }) => node)
          .filter(({ capacity }) => capacity > 1)
          .sort((one, other) => Number(other.playerCount > 1) - Number(one.playerCount > 1));
        return sessions.length > 0 ? (
          <RoundForm sessions={sessions} close={close} />
        ) : (
          <p className="empty">
            A round is played in a session that you own. <Link to={`/games/${gameId}/new-session`}>Create one</Link>
          </p>
        );
      }}
    </Loaded>
  );
}

function Keys(): ReactElement {
  const [choice, choose] = useKeyChoice();
  return <KeyPicker choice={choice} choose={choose} />;
}

export function StartRound({ gameId, session }: { gameId: string; session?: ArcadeSessionFragment }): ReactElement {
  const startRound = useStartRound();
  return (
    <>
      {!session && (
        <>
          <Action tone="primary" run={() => startRound(undefined)}>
            Play alone
          </Action>
          <DialogButton label="With others" title="A round of BallWar">
            {(close) => <OwnedSessionsForm gameId={gameId} close={close} />}
          </DialogButton>
        </>
      )}
      {session?.viewerCanManage === true && (
        <DialogButton label="Start a round" title="A round of BallWar" tone="primary">
          {(close) => <RoundForm sessions={[session]} close={close} />}
        </DialogButton>
      )}
      {session?.viewerCanManage === false && (
        <p className="muted">The session's owner starts each round, and you are then taken to it.</p>
      )}
      <DialogButton
        label={session ? "Choose keys" : "Set up"}
        title={session ? "Your keys" : "Your keys, and a round alone"}
      >
        {(close) => (
          <>
            <Keys />
            {!session && <RoundForm sessions={[]} close={close} />}
          </>
        )}
      </DialogButton>
    </>
  );
}
