import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useNavigate } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { GamePicker } from "../games/game-picker.tsx";
import * as api from "../generated/operations.ts";
import { Field } from "../ui/fields.tsx";
import { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";

const USUAL_MINUTES = 120;

function PlayNow({ games }: { games: api.PlayNowStartQuery["games"]["edges"][number]["node"][] }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();

  async function create(values: Values): Promise<void> {
    const input = {
      gameId: values.text("gameId"),
      capacity: Number(values.text("capacity")),
      durationMinutes: USUAL_MINUTES,
    };
    await navigate(`/sessions/${(await mutate(api.CreateSession, { input })).createSession.id}`, { replace: true });
  }

  return (
    <Page title="Play now" lead="It leads everyone's Home until it is full, for up to two hours.">
      <div className="card narrow">
        <Form submit="Look for players" onSubmit={create}>
          <GamePicker name="gameId" required likely={games} />
          <Field
            name="capacity"
            label="Seats"
            type="number"
            min={2}
            required
            defaultValue={4}
            hint="Yours is one of them."
          />
        </Form>
      </div>
    </Page>
  );
}

export function PlayNowPage(): ReactElement {
  return (
    <Loaded result={useQuery(api.PlayNowStart, { variables: { ownerId: useViewer().id } })}>
      {({ games }) => <PlayNow games={games.edges.map(({ node }) => node)} />}
    </Loaded>
  );
}
