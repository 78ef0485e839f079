import { Pencil } from "lucide-react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { GamePicker } from "../games/game-picker.tsx";
import * as api from "../generated/operations.ts";
import { laterEditOf } from "../series/later-edit.ts";
import { LaterPreview } from "../series/later-preview.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { LaterToo } from "./later-too.tsx";
import { SessionFields } from "./session-fields.tsx";
import { savedSession, sessionInput } from "./session-values.ts";
import { useClubZone } from "./use-club-zone.ts";

interface Props {
  session: api.FullSessionFragment;
}

function EditForm({ session, close }: Props & { close: () => void }): ReactElement {
  const mutate = useMutate();
  const { id, series } = session;
  const clubZone = useClubZone();
  const zone = series?.timeZone ?? clubZone;

  async function save(values: Values): Promise<unknown> {
    const { startsAt, timeZone, ...fields } = sessionInput(values);
    const shown = { ...fields, gameId: values.optional("gameId") };
    const move = startsAt && (values.wasEdited("startsAt") || values.wasEdited("time")) ? { startsAt } : {};
    if (!series || !values.has("andLater"))
      return mutate(api.UpdateSession, { id, input: { ...values.changes(shown), ...move } });
    const edit = laterEditOf(series, values);
    const input = edit.sent(shown);
    return edit.byRule
      ? mutate(api.RescheduleSeries, { id, startsAt: move.startsAt ?? session.startsAt, input })
      : mutate(api.UpdateSeries, { id, input: { ...input, ...move } });
  }
  return (
    <Form
      submit="Save"
      saved={savedSession(session, zone)}
      onSubmit={(values) => save(values).then(close)}
      onCancel={close}
    >
      <GamePicker name="gameId" game={session.hasGame ? session.game : undefined} />
      <SessionFields zone={zone} />
      <LaterToo session={session} />
      {series && <LaterPreview session={session} series={series} />}
    </Form>
  );
}

export function EditButton({ session }: Props): ReactElement {
  return (
    <DialogButton label="Edit" icon={Pencil} title="Edit the session">
      {(close) => <EditForm session={session} close={close} />}
    </DialogButton>
  );
}
