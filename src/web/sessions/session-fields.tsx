import type { ReactElement } from "react";
import type { CreateSessionInput, SessionDetailsFragment } from "../generated/operations.ts";
import { Checkbox, Field, TextArea } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { toLocalInputs, VIEWER_ZONE } from "../ui/format.ts";
import type { Saved } from "../ui/use-drafts.ts";

export function sessionInput(values: Values): Omit<CreateSessionInput, "gameId"> {
  return {
    title: values.optional("title"),
    description: values.optional("description"),
    location: values.optional("location"),
    startsAt: new Date(`${values.text("startsAt")}T${values.text("time")}`).toISOString(),
    durationMinutes: Number(values.text("durationMinutes")),
    capacity: Number(values.text("capacity")),
    visibility: values.has("visibility") ? "PRIVATE" : "PUBLIC",
  };
}

export function savedSession(session: SessionDetailsFragment): Saved {
  const [startsAt, time] = toLocalInputs(new Date(session.startsAt));
  return {
    title: session.title ?? "",
    description: session.description ?? "",
    location: session.location ?? "",
    startsAt,
    time,
    durationMinutes: String(session.durationMinutes),
    capacity: String(session.capacity),
    visibility: session.visibility === "PRIVATE",
  };
}

function nextHour(): Date {
  const now = new Date();
  return new Date(now.setHours(now.getHours() + 1, 0, 0, 0));
}

/** The date and the time are two fields, so that editing one leaves another's change to the other alone. */
export function SessionFields({ capacity }: { capacity?: number | null }): ReactElement {
  const [date, time] = toLocalInputs(nextHour());
  const zone = `In ${VIEWER_ZONE ?? "this device's time"}.`;
  return (
    <>
      <Field name="title" label="Title" hint="Optional. Without one, it goes by its game." />
      <Field name="startsAt" label="Date" type="date" max="9999-12-30" required isShort defaultValue={date} />
      <Field name="time" label="Time" type="time" required isShort defaultValue={time} hint={zone} />
      <Field name="capacity" label="Seats" type="number" min={1} required isShort defaultValue={capacity ?? 4} />
      <Field name="durationMinutes" label="Minutes" type="number" min={1} required isShort defaultValue={180} />
      <Field name="location" label="Place" />
      <TextArea name="description" label="Description" />
      <Checkbox name="visibility" label="Private: only for those with the invite link" />
    </>
  );
}
