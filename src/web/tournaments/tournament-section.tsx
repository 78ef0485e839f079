import { range } from "es-toolkit";
import { Trophy } from "lucide-react";
import type { ReactElement } from "react";
import { Link, useNavigate } from "react-router";
import { useIsShown } from "../app/parts.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { GamePicker } from "../games/game-picker.tsx";
import * as api from "../generated/operations.ts";
import { Field, type Options, Select } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { Values } from "../ui/form-values.ts";
import { useTyped } from "../ui/form.tsx";
import { PointsField } from "./points-field.tsx";
import { describeTournament, FORMAT_NAMES, pointsIn, wordPairing } from "./tournament-words.ts";

function FormatFields(): ReactElement {
  const { format = "SWISS", tableSize = "2" } = useTyped();
  const sizes = range(2, 7).map((size): Options[number] => [
    String(size),
    size === 2 ? "Head to head" : `Tables of ${size}`,
  ]);
  return (
    <>
      <Select name="format" label="Format" isShort options={Object.entries(FORMAT_NAMES)} />
      {format === "SWISS" && <Select name="tableSize" label="Played" isShort options={sizes} />}
      {format === "SWISS" && tableSize !== "2" && (
        <PointsField hint="Optional, such as 5, 3, 2, 1. Without, a point for each player beaten." />
      )}
      <Field
        name="roundMinutes"
        label="Minutes a round"
        type="number"
        min={1}
        isShort
        hint="Optional, for the clock."
      />
    </>
  );
}

export function CreateTournamentButton({ session }: { session: api.FullSessionFragment }): ReactElement | null {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  if (!useIsShown("TOURNAMENTS") || session.tournament || session.isCancelled || !session.viewerCanManage) return null;

  async function create(values: Values): Promise<void> {
    const input = {
      sessionId: session.id,
      gameId: values.text("gameId"),
      format: values.text("format") as api.TournamentFormat,
      tableSize: values.number("tableSize") ?? 2,
      placePoints: values.optional("placePoints") ? pointsIn(values.text("placePoints")) : null,
      roundMinutes: values.number("roundMinutes"),
    };
    await navigate(`/tournaments/${(await mutate(api.CreateTournament, { input })).createTournament.id}`);
  }

  return (
    <FormButton label="Run a tournament" submit="Create" onSubmit={create}>
      <GamePicker name="gameId" required game={session.hasGame ? session.game : undefined} />
      <FormatFields />
    </FormButton>
  );
}

export function TournamentLink({ tournament }: { tournament: api.TournamentCardFragment }): ReactElement | null {
  if (!useIsShown("TOURNAMENTS")) return null;
  const { id, status, viewerPairing } = tournament;
  return (
    <ul className="list">
      <li>
        <Trophy />
        <div className="body">
          <Link className="title covers-row" to={`/tournaments/${id}`}>
            The tournament
          </Link>
          <p className="muted">
            {viewerPairing && status === "RUNNING" ? wordPairing(viewerPairing) : describeTournament(tournament)}
          </p>
        </div>
      </li>
    </ul>
  );
}
