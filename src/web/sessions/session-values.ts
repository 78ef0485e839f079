import type { CreateSessionInput, SessionValuesFragment, TableOpeners } from "../generated/operations.ts";
import type { Values } from "../ui/form-values.ts";
import type { Typed } from "../ui/form.tsx";
import type { Saved } from "../ui/use-drafts.ts";
import { fromZonedInputs, toZonedInputs, type Zone } from "../ui/zoned-time.ts";

/** Returns the start that `SessionFields` shows, or null while it is unfinished. */
export function typedStart({ startsAt = "", time = "", timeZone }: Typed): string | null {
  return fromZonedInputs(startsAt, time, timeZone || null);
}

/** Reads `SessionFields`. */
export function sessionInput(values: Values): Omit<CreateSessionInput, "gameId"> {
  const timeZone = values.optional("timeZone");
  return {
    title: values.optional("title"),
    description: values.optional("description"),
    location: values.optional("location"),
    startsAt: fromZonedInputs(values.text("startsAt"), values.text("time"), timeZone),
    timeZone,
    durationMinutes: Number(values.text("durationMinutes")),
    capacity: Number(values.text("capacity")),
    guestsPerPlayer: Number(values.text("guestsPerPlayer")),
    visibility: values.has("visibility") ? "PRIVATE" : "PUBLIC",
    showsDetailsPublicly: values.has("showsDetailsPublicly"),
    tableOpeners: values.text("tableOpeners") as TableOpeners,
    minPlayers: values.number("minPlayers"),
    signUpOpensMinutesBefore: values.number("signUpOpensMinutesBefore"),
    signUpClosesMinutesBefore: values.number("signUpClosesMinutesBefore"),
  };
}

export function savedSession(session: SessionValuesFragment, zone: Zone): Saved {
  const [startsAt, time] = toZonedInputs(session.startsAt, zone);
  return {
    gameId: session.hasGame ? session.game.id : "",
    title: session.title ?? "",
    description: session.description ?? "",
    location: session.location ?? "",
    startsAt,
    time,
    durationMinutes: String(session.durationMinutes),
    capacity: String(session.capacity),
    guestsPerPlayer: String(session.guestsPerPlayer),
    visibility: session.visibility === "PRIVATE",
    showsDetailsPublicly: session.showsDetailsPublicly,
    tableOpeners: session.tableOpeners,
    minPlayers: String(session.minPlayers ?? ""),
    signUpOpensMinutesBefore: String(session.signUpOpensMinutesBefore ?? ""),
    signUpClosesMinutesBefore: String(session.signUpClosesMinutesBefore ?? ""),
  };
}
