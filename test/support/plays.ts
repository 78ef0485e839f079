import * as op from "./generated/operations.ts";
import { game, type Hall, type Member } from "./hall.ts";

export async function addGame(creator: Member, fields: Partial<op.CreateGameInput> = {}) {
  return (await creator.ok(op.CreateGame, game(fields))).id;
}

/** The results of members who finished in this order. */
export const ranked = (...players: Member[]) => players.map(({ id }, index) => ({ playerId: id, place: index + 1 }));

export function logPlay(logger: Member, input: op.PlayInput) {
  return logger.ok(op.LogPlay, { input });
}

/** The first logs that they beat the second, who confirms it. */
export async function logWin(winner: Member, loser: Member, fields: Omit<op.PlayInput, "results">) {
  return loser.ok(op.ConfirmPlay, await logPlay(winner, { ...fields, results: ranked(winner, loser) }));
}

export async function ratingsOf(viewer: Member, id: string) {
  await (viewer.server as Hall).runWorkers();
  return (await viewer.ok(op.Ratings, { id })).ratings.nodes;
}

/** Stores more of a play, with its results and confirmations, since logging hundreds is slow. */
export function copyPlay(hall: Hall, { id }: { id: string }, count: number) {
  return hall.db.$executeRaw`
    WITH copies AS (
      INSERT INTO plays ("gameId", "loggedById", "playedAt", month, "isConfirmed")
      SELECT "gameId", "loggedById", "playedAt", month, "isConfirmed"
      FROM plays, generate_series(1, ${count}::int) WHERE id = ${Number(id)} RETURNING id
    ), confirmations AS (
      INSERT INTO play_confirmations SELECT id, "playerId" FROM copies, play_confirmations WHERE "playId" = ${Number(id)}
    )
    INSERT INTO play_results
    SELECT (jsonb_populate_record(result, jsonb_build_object('playId', id))).*
    FROM copies, play_results result WHERE "playId" = ${Number(id)}`;
}
