import type { ReactElement } from "react";
import { Link, useNavigate } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { DeleteGame, type GameRowFragment, UpdateGame } from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { PictureButton } from "../pictures/picture-button.tsx";
import { GamePlays } from "../plays/play-sections.tsx";
import { SessionList } from "../sessions/session-row.tsx";
import { GameShelves } from "../shelves/game-shelves.tsx";
import { Action } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Facts, Page, Section } from "../ui/page.tsx";
import { GenreLinks, lengthOf, playerRange, weightOf, WithGame, yearOf } from "./game-facts.tsx";
import { GameFields, gameInput, savedGame } from "./game-form-page.tsx";
import { MergeButton } from "./merge-button.tsx";

function Editing({ game }: { game: GameRowFragment }): ReactElement {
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
      {!game.engine && (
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

export function GamePage(): ReactElement {
  return (
    <WithGame>
      {(game) => (
        <Page
          title={game.name}
          cover={<Cover id={game.id} picture={game.picture && { url: game.picture.large }} shape="banner" />}
          lead={
            game.engine && (
              <>
                This server runs it. <Link to="/arcade">Play it in the arcade</Link>.
              </>
            )
          }
          actions={
            <>
              {game.viewerCanEdit && <Editing game={game} />}
              {game.viewerCanEdit && <PictureButton nodeId={game.nodeId} hasPicture={Boolean(game.picture)} />}
              <Link className="button" to={`/sessions?gameId=${game.id}`}>
                Sessions
              </Link>
              <Link className="button primary" to={`/games/${game.id}/new-session`}>
                Create session
              </Link>
            </>
          }
        >
          <Facts
            facts={{
              Developer: game.developer ?? "Unknown",
              Year: yearOf(game),
              Players: playerRange(game),
              "Playing time": lengthOf(game),
              Weight: weightOf(game),
              Kind: game.isExpansion ? "Expansion" : null,
              Genres: game.genres.length > 0 ? <GenreLinks game={game} /> : null,
              More: game.bggId && (
                <a href={`https://boardgamegeek.com/boardgame/${game.bggId}`} target="_blank" rel="noreferrer">
                  On BoardGameGeek
                </a>
              ),
            }}
          />
          <Section title="Coming sessions">
            <SessionList filter={{ gameId: game.id, hasEnded: false }} empty="None yet. Create the first." />
          </Section>
          <GameShelves game={game} />
          <GamePlays game={game} />
        </Page>
      )}
    </WithGame>
  );
}
