import { useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { useNavigate, useParams, useSearchParams } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { GamePicker } from "../games/game-picker.tsx";
import {
  CreateSeries,
  CreateSession,
  NewSessionStart,
  type NewSessionStartQuery,
  type RepeatUnit,
  type SessionValuesFragment,
} from "../generated/operations.ts";
import { RepeatFields, repeatInput } from "../series/repeat-fields.tsx";
import { Checkbox } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { DAY, VIEWER_ZONE } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Missing, Page } from "../ui/page.tsx";
import type { Saved } from "../ui/use-drafts.ts";
import { toZonedInputs, type Zone } from "../ui/zoned-time.ts";
import { dateAfter } from "./end-fields.tsx";
import { SessionFields } from "./session-fields.tsx";
import { savedSession, sessionInput } from "./session-values.ts";

/** A copy begins on the next date after its original, and after now, that has the same weekday. */
function copyOf(session: SessionValuesFragment, zone: Zone): Saved {
  const weeks = Math.max(1, Math.ceil((Date.now() - Date.parse(session.startsAt)) / (7 * DAY)));
  return { ...savedSession(session, zone), startsAt: dateAfter(toZonedInputs(session.startsAt, zone)[0], 7 * weeks) };
}

function NewSession(start: NewSessionStartQuery): ReactElement {
  // The form keeps what it began with, although the original may change while it is open.
  const [{ game, copied, about }] = useState(start);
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
    <Page title="Create a session" lead={copied && "It begins as a copy, with no players."}>
      <div className="card narrow">
        <Form
          submit={unit ? "Create series" : "Create session"}
          saved={copied ? copyOf(copied, about.timeZone ?? VIEWER_ZONE) : undefined}
          onSubmit={create}
        >
          <GamePicker name="gameId" game={game ?? (copied?.hasGame ? copied.game : undefined)} />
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
  const { id: gameId = "" } = useParams();
  const copyId = useSearchParams()[0].get("copy") ?? "";
  return (
    <Loaded result={useQuery(NewSessionStart, { variables: { gameId, copyId } })}>
      {(start) =>
        gameId && !start.game ? <Missing what="game" /> : <NewSession key={`${gameId} ${copyId}`} {...start} />
      }
    </Loaded>
  );
}
