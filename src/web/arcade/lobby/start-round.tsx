import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../../app/viewer.tsx";
import { type ArcadeSessionFragment, OwnedSessions, StartBallWar } from "../../generated/operations.ts";
import { Action } from "../../ui/action.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import { Field, Select } from "../../ui/fields.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { count, joinWithDots, formatInstant } from "../../ui/format.ts";
import { Loaded } from "../../ui/loaded.tsx";
import { useStart, useStartAlone } from "../use-start.ts";

function RoundForm({ sessions, close }: { sessions: ArcadeSessionFragment[]; close: () => void }): ReactElement {
  const start = useStart();
  function submit(values: Values): Promise<void> {
    const input = { seconds: Number(values.text("seconds")), ballsPerPlayer: Number(values.text("ballsPerPlayer")) };
    return start(StartBallWar, { sessionId: values.text("sessionId"), input });
  }
  return (
    <Form submit="Start the round" onSubmit={submit} onCancel={close}>
      <Select
        name="sessionId"
        label="Session"
        hint="The round begins at once for everyone seated, up to 8 players."
        options={sessions.map((session) => [
          session.id,
          joinWithDots(session.displayName, formatInstant(session.startsAt), count(session.playerCount, "player")),
        ])}
      />
      <Field name="seconds" label="Seconds" type="number" min={5} max={600} defaultValue={90} required isShort />
      <Field name="ballsPerPlayer" label="Balls each" type="number" min={1} max={5} defaultValue={1} required isShort />
      <p className="muted">A win counts for a quest only with the usual settings.</p>
    </Form>
  );
}

function OwnedSessionsForm({ gameId, close }: { gameId: string; close: () => void }): ReactElement {
  return (
    <Loaded result={useQuery(OwnedSessions, { variables: { ownerId: useViewer().id } })}>
      {({ sessions: { edges } }) =>
        edges.length > 0 ? (
          <RoundForm sessions={edges.map(({ node }) => node)} close={close} />
        ) : (
          <p className="empty">
            A round is played in a session that you own. <Link to={`/games/${gameId}/new-session`}>Create one</Link>
          </p>
        )
      }
    </Loaded>
  );
}

export function StartRound({ gameId, session }: { gameId: string; session?: ArcadeSessionFragment }): ReactElement {
  const startAlone = useStartAlone();
  if (session && !session.viewerCanManage) return <p className="muted">The session's owner starts each round.</p>;
  return (
    <>
      {!session && (
        <Action tone="primary" run={() => startAlone(gameId)}>
          Play alone
        </Action>
      )}
      <DialogButton
        label={session ? "Start a round" : "With others"}
        title="A round of BallWar"
        tone={session && "primary"}
      >
        {(close) =>
          session ? (
            <RoundForm sessions={[session]} close={close} />
          ) : (
            <OwnedSessionsForm gameId={gameId} close={close} />
          )
        }
      </DialogButton>
    </>
  );
}
