import { skipToken, useQuery } from "@apollo/client/react";
import { mapValues, pick } from "es-toolkit";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router";
import { useDebounce } from "use-debounce";
import { useMutate } from "../client/use-mutate.ts";
import { CreateGame, type CreateGameInput, type GameRowFragment, GamesNamedLike } from "../generated/operations.ts";
import { Checkbox, Field, useDraft } from "../ui/fields.tsx";
import { TYPING_PAUSE_MILLISECONDS } from "../ui/filters.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form, useTyped } from "../ui/form.tsx";
import { Page } from "../ui/page.tsx";
import type { Saved } from "../ui/use-drafts.ts";
import { describeGame, GameLinks } from "./game-facts.tsx";
import { GenreChips } from "./genre-chips.tsx";

export function gameInput(values: Values): CreateGameInput & { genres: string[] } {
  return {
    name: values.text("name"),
    developer: values.optional("developer"),
    genres: values.list("genres").filter((name) => name.trim() !== ""),
    year: values.number("year"),
    minPlayers: values.number("minPlayers"),
    maxPlayers: values.number("maxPlayers"),
    minutes: values.number("minutes"),
    weight: values.number("weight"),
    isExpansion: values.has("isExpansion"),
  };
}

export function savedGame(game: GameRowFragment): Saved {
  const facts = pick(game, ["name", "developer", "year", "minPlayers", "maxPlayers", "minutes", "weight"]);
  const genres = game.genres.map(({ name }) => name);
  return { ...mapValues(facts, (value) => String(value ?? "")), genres, isExpansion: game.isExpansion };
}

/** Shows the games that the catalogue has under a name like the one that is being typed. */
function LookAlikes(): ReactElement {
  const [name] = useDebounce(useTyped().name?.trim() ?? "", TYPING_PAUSE_MILLISECONDS);
  const edges = useQuery(GamesNamedLike, name.length > 1 ? { variables: { name } } : skipToken).data?.games.edges ?? [];
  const games = edges.map(({ node }) => ({ id: node.id, name: describeGame(node) }));
  return (
    <div role="status" hidden={games.length === 0}>
      <p className="muted">Is it one of these?</p>
      <GameLinks games={games} />
    </div>
  );
}

export function GameFields({ isNew = false }: { isNew?: boolean }): ReactElement {
  const [newGenres, setNewGenres] = useState<string[]>([]);
  const { value: genres = newGenres, set = setNewGenres } = useDraft("genres") ?? {};
  return (
    <>
      <Field name="name" label="Name" required />
      {isNew && <LookAlikes />}
      <Field name="developer" label="Developer" />
      <GenreChips genres={genres as string[]} onChange={set} />
      <Field name="minPlayers" label="Fewest players" type="number" min={1} isShort />
      <Field name="maxPlayers" label="Most players" type="number" min={1} isShort />
      <Field name="minutes" label="Playing time" hint="In minutes." type="number" min={1} isShort />
      <Field
        name="weight"
        label="Weight"
        hint="From 1, light, to 5, heavy."
        type="number"
        min={1}
        max={5}
        step="any"
        isShort
      />
      <Field name="year" label="Year" type="number" isShort />
      <Checkbox name="isExpansion" label="It is an expansion" />
    </>
  );
}

export function GameFormPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  async function create(values: Values): Promise<void> {
    // A box that was not ticked says nothing, so an import may still fill it in.
    const { createGame } = await mutate(CreateGame, {
      input: { ...gameInput(values), isExpansion: values.has("isExpansion") || null },
    });
    await navigate(`/games/${createGame.id}`, { replace: true });
  }
  return (
    <Page title="Add a game" lead="It needs only a name.">
      <div className="card narrow">
        <Form submit="Create game" onSubmit={create}>
          <GameFields isNew />
        </Form>
      </div>
    </Page>
  );
}
