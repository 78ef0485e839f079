import { clip } from "../../common/clip.ts";
import { conflict } from "../../common/errors.ts";
import type {
  Entrant,
  Pairing as PairingRow,
  TournamentRound as RoundRow,
  Tournament,
} from "../../db/generated/client.ts";
import { hasResult, type Seat } from "../../engines/tournament/rounds.ts";

export type { Entrant, Tournament };

export type TournamentStatus = "PLANNED" | "RUNNING" | "FINISHED";

export type Pairing = Omit<PairingRow, "seats"> & { seats: Seat[] };

export type TournamentRound = RoundRow & { pairings: Pairing[] };

export type WholeTournament = Tournament & { entrants: Entrant[]; rounds: TournamentRound[] };

export const WHOLE = {
  entrants: { orderBy: { id: "asc" } },
  rounds: { orderBy: { number: "asc" }, include: { pairings: { orderBy: { position: "asc" } } } },
} as const;

export function statusOf({ isFinished, rounds }: WholeTournament): TournamentStatus {
  if (isFinished) return "FINISHED";
  return rounds.length > 0 ? "RUNNING" : "PLANNED";
}

export function refuseFinished({ isFinished }: Tournament): void {
  if (isFinished) throw conflict("TOURNAMENT_FINISHED", "This tournament has finished.");
}

export function refuseUnfinishedRound({ rounds }: WholeTournament): void {
  const tables = rounds.at(-1)?.pairings.filter((pairing) => !hasResult(pairing)) ?? [];
  if (tables.length === 0) return;
  const numbers = clip(tables.map(({ tableNumber }) => tableNumber).join(", "), 100);
  throw conflict("ROUND_UNFINISHED", `Round ${rounds.length} has no result yet at table ${numbers}.`);
}
