import { useQuery } from "@apollo/client/react";
import { sortBy } from "es-toolkit";
import type { ReactElement } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { DeletePlay, DisownPlay, PlayById, type PlayDetailsFragment } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { formatInstant, joinWithDots } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Facts, Missing, Page, Section } from "../ui/page.tsx";
import { ConfirmButton } from "./play-row.tsx";

interface Props {
  play: PlayDetailsFragment;
}

function PlayActions({ play }: Props): ReactElement {
  const { id, results, viewerCanEdit } = play;
  const [mutate, mutateAndLeave] = [useMutate(), useMutate({ refreshes: false })];
  const navigate = useNavigate();
  const viewerId = useViewer().id;
  return (
    <>
      {results.some(({ player }) => player?.id === viewerId) && (
        <Action
          confirm={{
            question: "Take your name off this play?",
            consequence: "It leaves your statistics, and is no longer confirmed.",
          }}
          run={() => mutate(DisownPlay, { id })}
        >
          I was not there
        </Action>
      )}
      {viewerCanEdit && (
        <>
          <Link className="button" to={`/plays/${id}/edit`}>
            Edit
          </Link>
          <Action
            confirm={{
              question: "Delete this play?",
              consequence: "Ratings are worked out again without it. A quest's reward stays.",
            }}
            run={() => mutateAndLeave(DeletePlay, { id }).then(() => navigate("/plays", { replace: true }))}
          >
            Delete
          </Action>
        </>
      )}
      <ConfirmButton play={play} />
    </>
  );
}

function Details({ play }: Props): ReactElement {
  const { game, playedAt, minutes, note, session, loggedBy, isConfirmed } = play;
  const results = sortBy(play.results, [({ place }) => place ?? Infinity, ({ isWinner }) => (isWinner ? 0 : 1)]);
  return (
    <Page title={game.name} lead={formatInstant(playedAt)} actions={<PlayActions play={play} />}>
      <Facts
        facts={{
          Game: <Link to={`/games/${game.id}`}>Its ratings and plays</Link>,
          Session: session && <Link to={`/sessions/${session.id}`}>{session.displayName}</Link>,
          Length: minutes && `${minutes} minutes`,
          "Logged by": loggedBy && <Link to={`/players/${loggedBy.id}`}>{loggedBy.name}</Link>,
          State: isConfirmed ? "Confirmed" : "Not confirmed",
        }}
      />
      {note && <p className="prose">{note}</p>}
      <Section title="Results">
        <ul className="list">
          {results.map(({ player, name, score, place, team, isWinner }, index) => (
            <li key={index}>
              <div className="body">
                <div className="chips">
                  {player ? (
                    <Link className="title" to={`/players/${player.id}`}>
                      {name}
                    </Link>
                  ) : (
                    <span className="title">{name}</span>
                  )}
                  {isWinner && <span className="badge gold">Won</span>}
                </div>
                <p className="muted">{joinWithDots(place && `Place ${place}`, team && `Team ${team}`)}</p>
              </div>
              {typeof score === "number" && <b className="figure">{score.toLocaleString()}</b>}
            </li>
          ))}
        </ul>
      </Section>
    </Page>
  );
}

/** Loads the play whose id is in the URL. */
export function WithPlay({ children }: { children: (play: PlayDetailsFragment) => ReactElement }): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(PlayById, { variables: { id } })}>
      {({ play }) => (play ? children(play) : <Missing what="play" />)}
    </Loaded>
  );
}

export function PlayPage(): ReactElement {
  return <WithPlay>{(play) => <Details play={play} />}</WithPlay>;
}
