import { useQuery } from "@apollo/client/react";
import { sortBy } from "es-toolkit";
import { useState, type ReactElement } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { useIsShown } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { GameLinks } from "../games/game-facts.tsx";
import { DeletePlay, PlayById, type PlayDetailsFragment } from "../generated/operations.ts";
import { ReportButton } from "../moderation/report-button.tsx";
import { Cover } from "../pictures/cover.tsx";
import { Action } from "../ui/action.tsx";
import { formatInstant, joinWithDots } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Menu } from "../ui/menu.tsx";
import { Facts, Missing, Page, Section } from "../ui/page.tsx";
import { Prose } from "../ui/prose.tsx";
import { DisownButton, ReclaimButton } from "./disown-actions.tsx";
import { ConfirmButton } from "./play-row.tsx";

interface Props {
  play: PlayDetailsFragment;
  onDisowned: () => void;
}

/** An admin is not shown an imported play's details, and so would save it without them. */
export function canEdit({ viewerCanEdit, sharesDetails, loggedBy }: PlayDetailsFragment, viewerId: string): boolean {
  return viewerCanEdit && (sharesDetails || loggedBy?.id === viewerId);
}

function PlayActions({ play, onDisowned }: Props): ReactElement {
  const { id, results, viewerCanEdit, viewerHasDisowned } = play;
  const mutateAndLeave = useMutate({ refreshes: false });
  const navigate = useNavigate();
  const viewerId = useViewer().id;
  const hasQuests = useIsShown("QUESTS");
  return (
    <>
      {results.some(({ player }) => player?.id === viewerId) && <DisownButton id={id} onDisowned={onDisowned} />}
      {viewerHasDisowned && <ReclaimButton id={id} />}
      {viewerCanEdit && (
        <>
          {canEdit(play, viewerId) && (
            <Link className="button" to={`/plays/${id}/edit`}>
              Edit
            </Link>
          )}
          <Action
            confirm={{
              question: "Delete this play?",
              consequence: `Ratings are worked out again without it.${hasQuests ? " A quest's reward stays." : ""}`,
            }}
            run={() => mutateAndLeave(DeletePlay, { id }).then(() => navigate("/plays", { replace: true }))}
          >
            Delete
          </Action>
        </>
      )}
      <ConfirmButton play={play} />
      <Menu label="More" isCompact>
        <ReportButton nodeId={play.nodeId} what="play" author={play.loggedBy} />
      </Menu>
    </>
  );
}

function Details({ play, onDisowned }: Props): ReactElement {
  const { game, playedAt, minutes, note, location, expansions, session, loggedBy, isConfirmed, sharesDetails } = play;
  const isOwn = useViewer().id === loggedBy?.id;
  const results = sortBy(play.results, [({ place }) => place ?? Infinity, ({ isWinner }) => (isWinner ? 0 : 1)]);
  return (
    <Page
      title={game.name}
      portrait={<Cover id={game.id} picture={game.picture} shape="tile" />}
      lead={formatInstant(playedAt)}
      actions={<PlayActions {...{ play, onDisowned }} />}
    >
      <Facts
        facts={{
          Game: <Link to={`/games/${game.id}`}>Its ratings and plays</Link>,
          Session: session && <Link to={`/sessions/${session.id}`}>{session.displayName}</Link>,
          Expansions: expansions.length > 0 ? <GameLinks games={expansions} /> : null,
          Location: location,
          Length: minutes && `${minutes} minutes`,
          "Logged by": loggedBy && <Link to={`/players/${loggedBy.id}`}>{loggedBy.name}</Link>,
          State: isConfirmed ? "Confirmed" : "Not confirmed",
        }}
      />
      {note && <Prose text={note} />}
      {!sharesDetails && (
        <p className="muted">
          {isOwn ? (
            <>
              Only you see its note, location and guests' names, until you <Link to="/import">share them</Link>.
            </>
          ) : (
            "It was imported, and only its importer sees its note, location and guests' names."
          )}
        </p>
      )}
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

interface WithPlayProps {
  children: (play: PlayDetailsFragment) => ReactElement;
  missing?: ReactElement | undefined;
}

/** Loads the play whose id is in the URL. */
export function WithPlay({ children, missing = <Missing what="play" /> }: WithPlayProps): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(PlayById, { variables: { id } })}>
      {({ play }) => (play ? children(play) : missing)}
    </Loaded>
  );
}

export function PlayPage(): ReactElement {
  const { id = "" } = useParams();
  const [disownedId, setDisownedId] = useState<string>();
  const hidden = (
    <Page
      title="Your name is off this play"
      lead="It is private, so you no longer see it."
      actions={<ReclaimButton id={id} />}
    />
  );
  return (
    <WithPlay missing={disownedId === id ? hidden : undefined}>
      {(play) => <Details play={play} onDisowned={() => setDisownedId(id)} />}
    </WithPlay>
  );
}
