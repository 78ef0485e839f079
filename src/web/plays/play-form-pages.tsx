import { useQuery } from "@apollo/client/react";
import { uniqBy } from "es-toolkit";
import { type ReactElement, useState } from "react";
import { Link, Navigate, useNavigate, useSearchParams } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { GamePicker } from "../games/game-picker.tsx";
import * as api from "../generated/operations.ts";
import { instantIn, TimeFields } from "../polls/option-fields.tsx";
import { Field, TextArea } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { toLocalInputs } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { ExpansionFields } from "./expansion-fields.tsx";
import { canEdit, WithPlay } from "./play-page.tsx";
import { outcomeOf } from "./play-row.tsx";
import { draftOf, readDraft, RESULTS_FIELD, resultsOf } from "./result-draft.ts";
import { ResultFields } from "./result-fields.tsx";

interface Props extends Pick<api.PlayInput, "results" | "minutes" | "note" | "location"> {
  expansions?: { id: string; name: string }[];
  submit: string;
  /** These are ticked one by one. */
  roster?: api.PlayResultInput[] | undefined;
  likelyGames?: { id: string; name: string }[] | undefined;
  game: { id: string; name: string } | undefined;
  /** This is null for a play that has just ended. */
  playedAt: string | null;
  /** It is given the whole play, and the part of it that was edited. It returns the play's id. */
  save: (input: api.PlayInput, changes: api.EditPlayInput) => Promise<string>;
}

function PlayForm({
  submit,
  game,
  playedAt,
  minutes,
  note,
  location,
  expansions = [],
  results,
  roster,
  likelyGames,
  save,
}: Props): ReactElement {
  const navigate = useNavigate();
  const [openedAt] = useState(Date.now);
  const start = new Date(playedAt ?? openedAt);
  const [date, time] = toLocalInputs(start);
  const saved = {
    gameId: game?.id ?? "",
    [RESULTS_FIELD]: draftOf(results),
    playedAt: date,
    playedAtTime: time,
    minutes: String(minutes ?? ""),
    note: note ?? "",
    location: location ?? "",
    expansionIds: expansions.map(({ id }) => id),
  };
  async function send(values: Values): Promise<void> {
    const fields = {
      gameId: values.text("gameId"),
      minutes: values.number("minutes"),
      note: values.optional("note"),
      location: values.optional("location"),
      expansionIds: values.list("expansionIds"),
    };
    const typed = { results: resultsOf(readDraft(values.text(RESULTS_FIELD))) };
    // The fields drop the seconds, and a quest that was taken within that minute would miss the play.
    const isMoved = values.wasEdited("playedAt") || values.wasEdited("playedAtTime");
    const moved = isMoved && { playedAt: instantIn(values, "playedAt") };
    const id = await save(
      { ...fields, ...typed, playedAt, ...moved },
      { ...values.changes(fields), ...(values.wasEdited(RESULTS_FIELD) && typed), ...moved },
    );
    await navigate(`/plays/${id}`, { replace: true });
  }
  return (
    <div className="card narrow">
      <Form submit={submit} saved={saved} onSubmit={send}>
        <GamePicker name="gameId" required game={game} likely={likelyGames} />
        <ResultFields roster={roster} />
        <TimeFields name="playedAt" start={start} />
        <Field name="minutes" label="Minutes" type="number" min={1} isShort />
        <Field name="location" label="Location" isShort />
        <ExpansionFields stored={expansions} />
        <TextArea name="note" label="Note" rows={2} />
      </Form>
    </div>
  );
}

/** A new play keeps what it began with, although its session may change while the form is open. */
function NewPlayForm({ save, ...start }: Props): ReactElement {
  const [first] = useState(start);
  return <PlayForm {...first} save={save} />;
}

function rosterOf(
  { players, absentees, guests }: NonNullable<api.PlayStartQuery["session"]>,
  table: api.PlayStartQuery["table"],
): api.PlayResultInput[] {
  const present = (table?.players ?? players.edges.map(({ node }) => node)).filter(
    ({ id }) => !absentees.some((absentee) => absentee.id === id),
  );
  return [
    ...present.map(({ id, name }) => ({ playerId: id, name })),
    ...(table?.guests ?? guests).map(({ name }) => ({ name })),
  ];
}

/** A game that is yet to be picked, or does not say how many it takes, is held to seat this many. */
const USUAL_TABLE = 4;

function AlreadyLogged({ plays }: { plays: api.PlayRowFragment[] }): ReactElement | null {
  if (plays.length === 0) return null;
  return (
    <div className="notice narrow" role="note">
      <div>
        <strong>Logged here already</strong>
        {plays.map((play) => (
          <p key={play.id}>
            <Link to={`/plays/${play.id}`}>{play.game.name}</Link>: {outcomeOf(play)}
          </p>
        ))}
      </div>
    </div>
  );
}

function NewPlay({ session, table, game: asked, logged }: api.PlayStartQuery): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const { id: playerId, name } = useViewer();
  const game = asked ?? table?.game ?? (session?.hasGame ? session.game : undefined);
  const roster = session ? rosterOf(session, table) : undefined;
  const plays = logged.edges.map(({ node }) => node);
  const likely = [...plays, ...(session?.suggestions ?? [])].map((each) => each.game);
  return (
    <Page title="Log a play" lead={session?.displayName}>
      <AlreadyLogged plays={plays} />
      <NewPlayForm
        {...{ game, roster }}
        submit="Log the play"
        likelyGames={game ? undefined : uniqBy(likely, ({ id }) => id)}
        playedAt={session?.hasEnded ? (table ?? session).endsAt : null}
        results={
          roster ? (!table && roster.length > (game?.maxPlayers ?? USUAL_TABLE) ? [] : roster) : [{ playerId, name }]
        }
        save={async (input) => (await mutate(api.LogPlay, { input: { ...input, sessionId: session?.id } })).logPlay.id}
      />
    </Page>
  );
}

export function NewPlayPage(): ReactElement {
  const [params] = useSearchParams();
  const variables = {
    sessionId: params.get("session") ?? "",
    gameId: params.get("game") ?? "",
    tableId: params.get("table") ?? "",
  };
  return (
    <Loaded result={useQuery(api.PlayStart, { variables, fetchPolicy: "no-cache" })}>
      {(start) => <NewPlay {...start} />}
    </Loaded>
  );
}

function EditPlay({ play }: { play: api.PlayDetailsFragment }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const { id, isConfirmed, results } = play;
  if (!canEdit(play, useViewer().id)) return <Navigate to={`/plays/${id}`} replace />;
  return (
    <Page title="Edit the play" lead={isConfirmed && "A change of its game, time or results needs a new confirmation."}>
      <PlayForm
        {...play}
        submit="Save"
        results={results.map(({ player, ...result }) => ({ ...result, playerId: player?.id }))}
        save={async (_whole, input) => (await mutate(api.EditPlay, { id, input })).editPlay.id}
      />
    </Page>
  );
}

export function EditPlayPage(): ReactElement {
  return <WithPlay>{(play) => <EditPlay play={play} />}</WithPlay>;
}
