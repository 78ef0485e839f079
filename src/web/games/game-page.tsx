import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, Navigate, useNavigate, useParams } from "react-router";
import { IfShown, useIsShown } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import {
  DeleteGame,
  GameById,
  UpdateGame,
  type FullGameFragment,
  type GameByIdQuery,
} from "../generated/operations.ts";
import { ReportButton } from "../moderation/report-button.tsx";
import { PictureButton } from "../pictures/picture-button.tsx";
import { GamePlays } from "../plays/play-sections.tsx";
import { SessionList } from "../sessions/session-row.tsx";
import { GameShelves } from "../shelves/game-shelves.tsx";
import { ShelfButtons } from "../shelves/shelf-buttons.tsx";
import { Action } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { joinWithDots } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Menu } from "../ui/menu.tsx";
import { Facts, Missing, Page, Section } from "../ui/page.tsx";
import { GameCover } from "./game-card.tsx";
import { GenreLinks, lengthOf, playerRange, weightOf, yearOf } from "./game-facts.tsx";
import { GameFields, gameInput, savedGame } from "./game-form-page.tsx";
import { MergeButton } from "./merge-button.tsx";

function Editing({ game }: { game: FullGameFragment }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  const isAdmin = useViewer().role === "ADMIN";
  function save(values: Values): Promise<unknown> {
    const { genres, ...facts } = gameInput(values);
    // A genre that was typed and not yet added is an edit too.
    const hasNewGenres = values.wasEdited("genres") || genres.length > game.genres.length;
    return mutate(UpdateGame, { id: game.id, input: { ...values.changes(facts), ...(hasNewGenres && { genres }) } });
  }
  return (
    <>
      <DialogButton label="Edit" title="Edit the game">
        {(close) => (
          <Form submit="Save" saved={savedGame(game)} onSubmit={(values) => save(values).then(close)} onCancel={close}>
            <GameFields />
          </Form>
        )}
      </DialogButton>
      {!game.engine && isAdmin && <MergeButton game={game} />}
      {!game.engine && game.anySession.edges.length + game.playsByMonth.length === 0 && (
        <Action
          confirm={{ question: `Delete ${game.name}?`, consequence: "It leaves the catalogue for everyone." }}
          run={() => mutate(DeleteGame, { id: game.id }).then(() => navigate("/games", { replace: true }))}
        >
          Delete
        </Action>
      )}
    </>
  );
}

function Details({ game, plays, me }: GameByIdQuery & { game: FullGameFragment }): ReactElement {
  const { id } = game;
  const hasArcade = useIsShown("ARCADE");
  return (
    <Page
      title={game.name}
      portrait={<GameCover game={game} />}
      lead={joinWithDots(game.developer, yearOf(game), game.isExpansion && "Expansion")}
      actions={
        <Menu label="More" isCompact>
          <IfShown part="PLAYS">
            <Link className="button" to={`/plays/new?game=${id}`}>
              Log a play
            </Link>
          </IfShown>
          <Link className="button" to={`/sessions?gameId=${id}`}>
            Find its sessions
          </Link>
          {game.viewerCanEdit && <PictureButton nodeId={game.nodeId} hasPicture={Boolean(game.picture)} />}
          {game.viewerCanEdit && <Editing game={game} />}
          {!game.engine && <ReportButton nodeId={game.nodeId} what="game" />}
        </Menu>
      }
    >
      <div className="actions">
        <Link className="button primary" to={`/games/${id}/new-session`}>
          Create session
        </Link>
        <ShelfButtons game={game} />
      </div>
      <Facts
        facts={{
          Players: playerRange(game),
          "Playing time": lengthOf(game),
          Weight: weightOf(game),
          Genres: game.genres.length > 0 ? <GenreLinks game={game} /> : null,
          "This server runs it": hasArcade && game.engine ? <Link to="/arcade">Play it in the arcade</Link> : null,
          Elsewhere: game.bggId && (
            <a href={`https://boardgamegeek.com/boardgame/${game.bggId}`} target="_blank" rel="noreferrer">
              On BoardGameGeek
            </a>
          ),
        }}
      />
      <GameShelves game={game} />
      {game.sessions.edges.length > 0 && (
        <Section title="Coming sessions">
          <SessionList filter={{ gameId: id, hasEnded: false }} preview={game.sessions} />
        </Section>
      )}
      <IfShown part="PLAYS">
        <GamePlays game={game} plays={plays} own={me?.playStats} />
      </IfShown>
    </Page>
  );
}

/** The address of a game that was merged leads to the one that was kept. */
export function GamePage(): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(GameById, { variables: { id } })}>
      {({ game, ...rest }) => {
        if (!game) return <Missing what="game" />;
        return game.id === id ? (
          <Details key={id} game={game} {...rest} />
        ) : (
          <Navigate to={`/games/${game.id}`} replace />
        );
      }}
    </Loaded>
  );
}
