import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { GamePicker } from "../games/game-picker.tsx";
import * as api from "../generated/operations.ts";
import { dateAfter } from "../sessions/end-fields.tsx";
import { Action } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Checkbox, Field, TextArea } from "../ui/fields.tsx";
import { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { toLocalInputs, VIEWER_ZONE } from "../ui/format.ts";
import { fromZonedInputs } from "../ui/zoned-time.ts";
import "./tables.css";

type Night = api.FullSessionFragment;
type Idea = Night["tableIdeas"][number];

const MAX_SEATS = 100;

function TableFields({ game }: { game?: api.TableCardFragment["game"] }): ReactElement {
  return (
    <>
      <GamePicker name="gameId" game={game ?? undefined} none="Not chosen yet" />
      <Field name="capacity" label="Seats" type="number" min={1} required isShort defaultValue={4} />
      <Field name="title" label="Title" isShort hint="Optional." />
      <Field name="startsAt" label="From" type="time" isShort hint="Optional, for a late table." />
      <Field name="durationMinutes" label="Minutes" type="number" min={1} isShort hint="Optional, for an early one." />
      <TextArea name="note" label="Note" rows={2} />
    </>
  );
}

/** A time of day means its first occurrence from the start of the night. */
function startWithin(night: Night, time: string | null): string | null {
  if (time === null) return null;
  const [date, first] = toLocalInputs(new Date(night.startsAt));
  return time === first ? night.startsAt : fromZonedInputs(time < first ? dateAfter(date, 1) : date, time, VIEWER_ZONE);
}

function tableInput(night: Night, values: Values): Omit<api.OpenTableInput, "hostTakesSeat"> {
  return {
    gameId: values.optional("gameId"),
    capacity: Number(values.text("capacity")),
    title: values.optional("title"),
    note: values.optional("note"),
    startsAt: startWithin(night, values.optional("startsAt")),
    durationMinutes: values.number("durationMinutes"),
  };
}

/** One tap opens a table of a game, with the seats that the game has. */
export function TableIdeas({ night, onOpen }: { night: Night; onOpen?: () => void }): ReactElement | null {
  const mutate = useMutate();
  const ideas = night.tableIdeas.filter(({ id }) => onOpen ?? !night.tables.some(({ game }) => game?.id === id));
  if (ideas.length === 0) return null;

  async function open({ id: gameId, maxPlayers }: Idea): Promise<void> {
    const input = { gameId, capacity: Math.min(maxPlayers ?? 4, MAX_SEATS), hostTakesSeat: !night.viewerCanManage };
    await mutate(api.OpenTable, { id: night.id, input });
    onOpen?.();
  }

  return (
    <div role="group" aria-label="Games to open a table of">
      <p className="list-heading">Tap a game to open a table of it</p>
      <div className="actions table-ideas">
        {ideas.map((game) => (
          <Action key={game.id} icon={Plus} run={() => open(game)}>
            {game.name}
          </Action>
        ))}
      </div>
    </div>
  );
}

export function OpenTableButton({ night }: { night: Night }): ReactElement | null {
  const mutate = useMutate();
  if (!night.viewerCanOpenTable) return null;
  const open = (values: Values): Promise<unknown> =>
    mutate(api.OpenTable, {
      id: night.id,
      input: { ...tableInput(night, values), hostTakesSeat: values.has("hostTakesSeat") },
    });
  return (
    <DialogButton label="Open a table">
      {(close) => (
        <>
          <TableIdeas night={night} onOpen={close} />
          <Form submit="Open" onSubmit={(values) => open(values).then(close)} onCancel={close}>
            <TableFields />
            <Checkbox name="hostTakesSeat" label="I sit there myself" defaultChecked={!night.viewerCanManage} />
          </Form>
        </>
      )}
    </DialogButton>
  );
}

export function EditTableButton({ night, table }: { night: Night; table: api.TableCardFragment }): ReactElement {
  const mutate = useMutate();
  const saved = {
    gameId: table.game?.id ?? "",
    capacity: String(table.capacity),
    title: table.title ?? "",
    note: table.note ?? "",
    startsAt: table.startsAt === night.startsAt ? "" : toLocalInputs(new Date(table.startsAt))[1],
    durationMinutes: String(table.durationMinutes ?? ""),
  };
  const save = (values: Values): Promise<unknown> =>
    mutate(api.UpdateTable, { id: table.id, input: values.changes(tableInput(night, values)) });
  return (
    <DialogButton label="Edit" title="Edit the table">
      {(close) => (
        <Form submit="Save" saved={saved} onSubmit={(values) => save(values).then(close)} onCancel={close}>
          <TableFields game={table.game} />
        </Form>
      )}
    </DialogButton>
  );
}
