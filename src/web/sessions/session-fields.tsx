import type { ReactElement } from "react";
import type { CreateSessionInput, SessionDetailsFragment } from "../generated/operations.ts";
import { Checkbox, Field, TextArea } from "../ui/fields.tsx";
import type { Values } from "../ui/form.tsx";
import { toLocalInput, VIEWER_ZONE } from "../ui/format.ts";

export type SessionInput = Omit<CreateSessionInput, "gameId">;

export function sessionInput(values: Values): SessionInput {
  return {
    title: values.optional("title"),
    description: values.optional("description"),
    location: values.optional("location"),
    startsAt: new Date(values.text("startsAt")).toISOString(),
    durationMinutes: Number(values.text("durationMinutes")),
    capacity: Number(values.text("capacity")),
    visibility: values.has("isPrivate") ? "PRIVATE" : "PUBLIC",
  };
}

function nextHour(): Date {
  const now = new Date();
  return new Date(now.setHours(now.getHours() + 1, 0, 0, 0));
}

export function SessionFields({
  session,
  capacity,
}: {
  session?: SessionDetailsFragment;
  capacity?: number | null;
}): ReactElement {
  const start = toLocalInput(session ? new Date(session.startsAt) : nextHour());
  return (
    <>
      <Field
        name="title"
        label="Title"
        defaultValue={session?.title ?? ""}
        hint="Optional. Without one, it goes by its game."
      />
      <Field
        name="startsAt"
        label="Start"
        type="datetime-local"
        max="9999-12-31T23:59"
        required
        defaultValue={start}
        hint={`In ${VIEWER_ZONE}.`}
      />
      <Field
        name="capacity"
        label="Seats"
        type="number"
        min={1}
        required
        isShort
        defaultValue={session?.capacity ?? capacity ?? 4}
      />
      <Field
        name="durationMinutes"
        label="Minutes"
        type="number"
        min={1}
        required
        isShort
        defaultValue={session?.durationMinutes ?? 180}
      />
      <Field name="location" label="Place" defaultValue={session?.location ?? ""} />
      <TextArea name="description" label="Description" defaultValue={session?.description ?? ""} />
      <Checkbox
        name="isPrivate"
        label="Private: only for those with the invite link"
        defaultChecked={session?.visibility === "PRIVATE"}
      />
    </>
  );
}
