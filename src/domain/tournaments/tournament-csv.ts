import { round } from "es-toolkit";
import { csvOf } from "../../common/csv.ts";
import type { Scope } from "../core/scope.ts";
import { NO_NAME } from "../plays/play-fields.ts";
import type { Tournament, WholeTournament } from "./tournament-facts.ts";
import { nameOfEntrant, standingsOfTournament, wholeOf } from "./tournament-reads.ts";

const STANDING_COLUMNS = [
  "place",
  "name",
  "points",
  "wins",
  "draws",
  "losses",
  "opponents' win rate",
  "game win rate",
  "opponents' game win rate",
];
const RESULT_COLUMNS = ["round", "table", "name", "place", "games won", "games drawn", "score"];

async function namesOf(scope: Scope, { entrants }: WholeTournament): Promise<(id: number) => string> {
  const names = new Map(
    await Promise.all(entrants.map(async (each) => [each.id, await nameOfEntrant(scope, each)] as const)),
  );
  return (id) => names.get(id) ?? NO_NAME;
}

export async function standingsCsv(scope: Scope, tournament: Tournament): Promise<string> {
  const nameOf = await namesOf(scope, await wholeOf(scope, tournament));
  const rows = (await standingsOfTournament(scope, tournament)).map((row) => [
    row.place,
    nameOf(row.entrantId),
    ...[row.points, row.wins, row.draws, row.losses, row.opponentWinRate, row.gameWinRate, row.opponentGameWinRate].map(
      (figure) => figure && round(figure, 4),
    ),
  ]);
  return csvOf([STANDING_COLUMNS, ...rows]);
}

export async function resultsCsv(scope: Scope, tournament: Tournament): Promise<string> {
  const whole = await wholeOf(scope, tournament);
  const nameOf = await namesOf(scope, whole);
  const rows = whole.rounds.flatMap(({ number, pairings }) =>
    pairings.flatMap(({ tableNumber, seats, drawnGames }) =>
      seats.map(({ entrantId, place, gamesWon, score }) => [
        number,
        tableNumber ?? "bye",
        nameOf(entrantId),
        place,
        gamesWon,
        drawnGames,
        score,
      ]),
    ),
  );
  return csvOf([RESULT_COLUMNS, ...rows]);
}
