import type * as api from "../generated/operations.ts";
import { joinWithDots, listOf } from "../ui/format.ts";

export const FORMAT_NAMES: Record<api.TournamentFormat, string> = {
  SWISS: "Swiss",
  ROUND_ROBIN: "Round robin",
  KNOCKOUT: "Knockout",
};

export function describeTournament({ format, tableSize, game, status }: api.TournamentFactsFragment): string {
  return joinWithDots(
    FORMAT_NAMES[format] + (tableSize > 2 ? ` at tables of ${tableSize}` : ""),
    game.name,
    status === "FINISHED" && "finished",
  );
}

export function wordPairing({ tableNumber, seats }: api.PairingRowFragment): string {
  const names = seats.map(({ entrant }) => entrant.name);
  return tableNumber === null
    ? "You have a bye."
    : `Table ${tableNumber}: ${names.length === 2 ? names.join(" against ") : listOf(names)}`;
}

export function wordPoints(points: number): string {
  return points.toLocaleString(undefined, { maximumFractionDigits: 2 });
}

/** Reads numbers such as "5, 3, 2.5". */
export function pointsIn(text: string): number[] {
  return text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
}
