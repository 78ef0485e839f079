import { pick } from "es-toolkit";
import type { SeriesStandingFragment } from "../generated/operations.ts";

/** Names the fields that a host can choose to spread. Who may see a date is never among them. */
export const SPREADING_FIELDS = {
  gameId: "the game",
  title: "the title",
  capacity: "the seats",
  durationMinutes: "the length",
  guestsPerPlayer: "the guests per player",
  location: "the place",
  description: "the description",
  minPlayers: "the fewest players",
  tableOpeners: "who opens tables",
  signUpOpensMinutesBefore: "the opening of sign-up",
  signUpClosesMinutesBefore: "the closing of sign-up",
};

interface Choices {
  has(name: string): boolean;
  wasEdited(name: string): boolean;
}

export interface LaterEdit {
  isMoved: boolean;
  /** The dates are laid out afresh by the series' rule. */
  byRule: boolean;
  /** Keeps the entries that the later dates get. */
  sent<Fields extends Record<string, unknown>>(fields: Fields): Partial<Fields>;
}

/** Says what "also the later sessions" does. The form and its preview share it, so that they cannot disagree. */
export function laterEditOf({ repeat }: SeriesStandingFragment, form: Choices): LaterEdit {
  const isMoved = form.wasEdited("startsAt") || form.wasEdited("time");
  const isSent = (name: string): boolean => form.wasEdited(name) || (form.has("spreads") && name in SPREADING_FIELDS);
  return {
    isMoved,
    byRule: !!repeat && (isMoved || form.has("linesUp")),
    sent: (fields) => pick(fields, Object.keys(fields).filter(isSent)) as Partial<typeof fields>,
  };
}
