import { without } from "es-toolkit";
import { Fragment, type ReactElement, useState } from "react";
import { useNavigate } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { useGameChoices } from "../games/game-picker.tsx";
import * as api from "../generated/operations.ts";
import { PointsField } from "../tournaments/points-field.tsx";
import { pointsIn } from "../tournaments/tournament-words.ts";
import { RemovableChip } from "../ui/chip.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Field, useDraft } from "../ui/fields.tsx";
import { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { startOfDay, toLocalInputs } from "../ui/format.ts";
import { type Choice, Picker } from "../ui/picker.tsx";

function GamesField({ stored }: { stored: Choice[] }): ReactElement {
  const draft = useDraft("gameIds");
  const [picked, setPicked] = useState<Choice[]>([]);
  const ids = (draft?.value ?? []) as string[];
  function pick(game: Choice): void {
    setPicked([...picked, game]);
    draft?.set([...ids, game.id]);
  }
  return (
    <>
      <Picker
        name="gameIds"
        label="Games"
        hint="With none, every game counts."
        placeholder="Type part of a name"
        useChoices={(search) => useGameChoices(search, ids)}
        onPick={pick}
      />
      <div className="chips">
        {ids.map((id) => (
          <Fragment key={id}>
            <input type="hidden" name="gameIds" value={id} />
            <RemovableChip
              label={[...stored, ...picked].find((game) => game.id === id)?.name ?? ""}
              onRemove={() => draft?.set(without(ids, id))}
            />
          </Fragment>
        ))}
      </div>
    </>
  );
}

function leagueInput(values: Values): api.CreateLeagueInput {
  return {
    name: values.text("name"),
    startsAt: startOfDay(values.text("startsAt")) ?? "",
    endsAt: startOfDay(values.text("endsAt"), 1) ?? "",
    gameIds: values.list("gameIds"),
    placePoints: pointsIn(values.text("placePoints")),
    minPlayers: Number(values.text("minPlayers")),
    bestOf: values.number("bestOf"),
  };
}

type Start = Pick<
  api.LeagueDetailsFragment,
  "name" | "startsAt" | "endsAt" | "games" | "placePoints" | "minPlayers" | "bestOf"
>;

interface Props {
  league: Start;
  submit: string;
  save: (values: Values) => Promise<unknown>;
  close: () => void;
}

export function lastDayOf({ endsAt }: { endsAt: string }): Date {
  return new Date(Date.parse(endsAt) - 1);
}

function LeagueForm({ league, submit, save, close }: Props): ReactElement {
  const saved = {
    name: league.name,
    startsAt: toLocalInputs(new Date(league.startsAt))[0],
    endsAt: toLocalInputs(lastDayOf(league))[0],
    gameIds: league.games.map(({ id }) => id),
    placePoints: league.placePoints.join(", "),
    minPlayers: String(league.minPlayers),
    bestOf: String(league.bestOf ?? ""),
  };
  return (
    <Form submit={submit} saved={saved} onSubmit={(values) => save(values).then(close)} onCancel={close}>
      <Field name="name" label="Name" required />
      <Field name="startsAt" label="First day" type="date" max="9999-12-30" required isShort />
      <Field name="endsAt" label="Last day" type="date" max="9999-12-30" required isShort />
      <GamesField stored={league.games} />
      <PointsField required hint="From the first place down. Ties split them." />
      <Field name="minPlayers" label="Fewest players" type="number" min={2} required isShort />
      <Field name="bestOf" label="Best plays that count" type="number" min={1} isShort hint="Optional." />
    </Form>
  );
}

/** With a `seriesId`, only the plays of that series' dates count. */
export function NewLeagueButton({ seriesId }: { seriesId?: string }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  const [today] = toLocalInputs(new Date());
  const dates = { startsAt: startOfDay(today) ?? "", endsAt: startOfDay(today, 91) ?? "" };
  async function save(values: Values): Promise<void> {
    const { createLeague } = await mutate(api.CreateLeague, { input: { ...leagueInput(values), seriesId } });
    await navigate(`/leagues/${createLeague.id}`);
  }
  return (
    <DialogButton label={seriesId ? "Start a league of it" : "Start a league"}>
      {(close) => (
        <LeagueForm
          league={{ name: "", ...dates, games: [], placePoints: [5, 3, 2, 1], minPlayers: 2 }}
          submit="Start"
          {...{ save, close }}
        />
      )}
    </DialogButton>
  );
}

export function EditLeagueButton({ league }: { league: api.LeagueDetailsFragment }): ReactElement {
  const mutate = useMutate();
  const save = (values: Values): Promise<unknown> =>
    mutate(api.UpdateLeague, { id: league.id, input: values.changes(leagueInput(values)) });
  return (
    <DialogButton label="Edit" title="Edit the league">
      {(close) => <LeagueForm submit="Save" {...{ league, save, close }} />}
    </DialogButton>
  );
}
