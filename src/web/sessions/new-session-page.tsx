import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { WithGame } from "../games/game-facts.tsx";
import { CreateSeries, CreateSession, type RepeatUnit } from "../generated/operations.ts";
import { Checkbox, Field, Select } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { VIEWER_ZONE } from "../ui/format.ts";
import { Page } from "../ui/page.tsx";
import { SessionFields, sessionInput } from "./session-fields.tsx";

export function NewSessionPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  const [unit, setUnit] = useState<RepeatUnit | "">("");

  async function create(gameId: string, values: Values): Promise<void> {
    const input = {
      ...sessionInput(values),
      gameId,
      timeZone: VIEWER_ZONE,
      ownerTakesSeat: values.has("ownerTakesSeat"),
    };
    const repeat = { every: Number(values.text("every")), count: Number(values.text("count")) };
    const first = unit
      ? (await mutate(CreateSeries, { input, repeat: { ...repeat, unit } })).createSeries[0]
      : (await mutate(CreateSession, { input })).createSession;
    await navigate(`/sessions/${first?.id ?? ""}`, { replace: true });
  }

  return (
    <WithGame>
      {(game) => (
        <Page title="Create a session" lead={game.name}>
          <div className="card narrow">
            <Form submit={unit ? "Create series" : "Create session"} onSubmit={(values) => create(game.id, values)}>
              <SessionFields capacity={game.maxPlayers && Math.min(game.maxPlayers, 1000)} />
              <Checkbox name="ownerTakesSeat" label="I take a seat myself" defaultChecked />
              <Select
                name="unit"
                label="Repeat"
                options={[
                  ["", "Never"],
                  ["DAY", "Daily"],
                  ["WEEK", "Weekly"],
                  ["MONTH", "Monthly"],
                ]}
                onChange={({ target }) => setUnit(target.value as RepeatUnit | "")}
              />
              {unit && (
                <>
                  <Field
                    name="every"
                    label={`${{ DAY: "Days", WEEK: "Weeks", MONTH: "Months" }[unit]} apart`}
                    type="number"
                    min={1}
                    required
                    isShort
                    defaultValue={1}
                  />
                  <Field
                    name="count"
                    label="Number of sessions"
                    type="number"
                    min={1}
                    required
                    isShort
                    defaultValue={8}
                  />
                </>
              )}
            </Form>
          </div>
        </Page>
      )}
    </WithGame>
  );
}
