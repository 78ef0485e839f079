import { mapValues } from "es-toolkit";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { CreateGame, type CreateGameInput, type GameRowFragment } from "../generated/operations.ts";
import { Field, useDraft } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Page } from "../ui/page.tsx";
import type { Saved } from "../ui/use-drafts.ts";
import { GenreChips } from "./genre-chips.tsx";

export function gameInput(values: Values): CreateGameInput & { genres: string[] } {
  return {
    name: values.text("name"),
    developer: values.text("developer"),
    genres: values.list("genres").filter((name) => name.trim() !== ""),
    year: values.number("year"),
    minPlayers: values.number("minPlayers"),
    maxPlayers: values.number("maxPlayers"),
  };
}

export function savedGame({ name, developer, genres, year, minPlayers, maxPlayers }: GameRowFragment): Saved {
  const facts = mapValues({ name, developer, year, minPlayers, maxPlayers }, (value) => String(value ?? ""));
  return { ...facts, genres: genres.map((genre) => genre.name) };
}

/** An imported game may lack a developer or genres, and can be edited without gaining them. */
export function GameFields({ game }: { game?: GameRowFragment }): ReactElement {
  const [newGenres, setNewGenres] = useState<string[]>([]);
  const { value: genres = newGenres, set = setNewGenres } = useDraft("genres") ?? {};
  return (
    <>
      <Field name="name" label="Name" required />
      <Field name="developer" label="Developer" required={game?.developer !== null} />
      <GenreChips genres={genres as string[]} onChange={set} required={game?.genres.length !== 0} />
      <Field name="minPlayers" label="Fewest players" type="number" min={1} isShort />
      <Field name="maxPlayers" label="Most players" type="number" min={1} isShort />
      <Field name="year" label="Year" type="number" isShort />
    </>
  );
}

export function GameFormPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  async function create(values: Values): Promise<void> {
    const { createGame } = await mutate(CreateGame, { input: gameInput(values) });
    await navigate(`/games/${createGame.id}`, { replace: true });
  }
  return (
    <Page title="Add a game" lead="It needs a name, a developer and a genre.">
      <div className="card narrow">
        <Form submit="Create game" onSubmit={create}>
          <GameFields />
        </Form>
      </div>
    </Page>
  );
}
