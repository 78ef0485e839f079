import { type ReactElement, useState } from "react";
import { useAbout } from "../client/use-about.ts";
import { Checkbox, Field, TextArea } from "../ui/fields.tsx";
import { useTyped } from "../ui/form.tsx";
import { VIEWER_ZONE } from "../ui/format.ts";
import { formatInZone, toZonedInputs, type Zone, zoneName } from "../ui/zoned-time.ts";
import { EndFields } from "./end-fields.tsx";
import { typedStart } from "./session-values.ts";
import { TurnoutFields } from "./turnout-fields.tsx";
import { useClubZone } from "./use-club-zone.ts";

const HOUR = 3_600_000;

/** The date and the time are two fields, so that editing one leaves another's change to the other alone. */
function StartFields({ zone }: { zone: Zone }): ReactElement {
  const [soon] = useState(() => Date.now() + HOUR);
  const [date, time] = toZonedInputs(soon, zone);
  const start = typedStart(useTyped());
  const forViewer = start && formatInZone(start, VIEWER_ZONE);
  const difference = start && forViewer !== formatInZone(start, zone) ? ` For you that is ${forViewer}.` : "";
  return (
    <>
      <Field name="startsAt" label="Date" type="date" max="9999-12-30" required defaultValue={date} />
      <Field
        name="time"
        label="Time"
        type="time"
        required
        isShort
        defaultValue={`${time.slice(0, 2)}:00`}
        hint={`In ${zoneName(zone)}.${difference}`}
      />
      <EndFields start={start} zone={zone} />
      <input type="hidden" name="timeZone" value={zone ?? ""} />
    </>
  );
}

interface Props {
  capacity?: number | null;
  /** The time is read in this zone, or else in the club's. */
  zone?: Zone;
}

/** Holds all that describes a session but its game. `sessionInput` reads it. */
export function SessionFields({ capacity, zone }: Props): ReactElement {
  const clubZone = useClubZone();
  const hasSchedule = useAbout()?.hasPublicSchedule;
  const isPrivate = useTyped().visibility !== undefined;
  return (
    <>
      <Field name="title" label="Title" hint="Optional. Without one, it goes by its game." />
      <StartFields zone={zone ?? clubZone} />
      <Field name="location" label="Place" hint="A link to a map works too." />
      <Field name="capacity" label="Seats" type="number" min={1} required isShort defaultValue={capacity ?? 4} />

      <Field
        name="guestsPerPlayer"
        label="Guests per player"
        type="number"
        min={0}
        required
        isShort
        defaultValue={0}
        hint="Each takes a seat."
      />

      <TextArea name="description" label="Description" hint="It may have *emphasis*, **bold** and lists." />
      <TurnoutFields />
      <Checkbox name="visibility" label="Private: only for those with the invite link" />
      {hasSchedule && !isPrivate && (
        <Checkbox name="showsDetailsPublicly" label="Show its place and description to anyone on the internet" />
      )}
    </>
  );
}
