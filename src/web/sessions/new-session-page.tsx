import { useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { useNavigate, useParams } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { GamePicker } from "../games/game-picker.tsx";
import { WithGame } from "../games/game-facts.tsx";
import {
  ClubZone,
  CreateSeries,
  CreateSession,
  type GameRowFragment,
  type RepeatUnit,
} from "../generated/operations.ts";
import { RepeatFields, repeatInput } from "../series/repeat-fields.tsx";
import { Checkbox } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { SessionFields } from "./session-fields.tsx";
import { sessionInput } from "./session-values.ts";

function NewSession({ game }: { game?: GameRowFragment }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  const [unit, setUnit] = useState<RepeatUnit | "">("");

  async function create(values: Values): Promise<void> {
    const input = {
      ...sessionInput(values),
      gameId: values.optional("gameId"),
      ownerTakesSeat: values.has("ownerTakesSeat"),
    };
    const first = unit
      ? (await mutate(CreateSeries, { input, repeat: repeatInput(unit, (name) => values.text(name)) })).createSeries[0]
      : (await mutate(CreateSession, { input })).createSession;
    await navigate(`/sessions/${first?.id ?? ""}`, { replace: true });
  }

  return (
    <Page title="Create a session">
      <div className="card narrow">
        <Form submit={unit ? "Create series" : "Create session"} onSubmit={create}>
          <GamePicker name="gameId" game={game} />
          <SessionFields capacity={game?.maxPlayers && Math.min(game.maxPlayers, 1000)} />
          <Checkbox name="ownerTakesSeat" label="I take a seat myself" defaultChecked />
          <RepeatFields unit={unit} onUnit={setUnit} />
        </Form>
      </div>
    </Page>
  );
}

/** The form waits for the club's zone, so that a time is never typed for another. */
export function NewSessionPage(): ReactElement {
  const { id } = useParams();
  return (
    <Loaded result={useQuery(ClubZone)}>
      {() => (id ? <WithGame>{(game) => <NewSession game={game} />}</WithGame> : <NewSession />)}
    </Loaded>
  );
}
