import { randomUUID } from "node:crypto";
import { pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";

// Each story sends its writes through `send`, and after each answer tells `promise` the SQL condition that must now hold.

const row = (table, condition) => `EXISTS (SELECT FROM ${table} WHERE ${condition})`;

async function seats({ send, promise, retract, admin, players, gameId }) {
  const { id } = await send(admin, op.CreateSession, { input: { gameId, capacity: 2 } });
  const place = (player, status = "true") =>
    row("participants", `"sessionId" = ${id} AND "playerId" = ${player.id} AND ${status}`);
  const seat = (player) => place(player, "status = 'SEATED'");
  promise(seat(admin));

  const [leaver, ...others] = players;
  await send(leaver, op.Join, { id });
  promise(seat(leaver));
  await Promise.all(others.map((player) => send(player, op.Wait, { id }).then(() => promise(place(player)))));

  retract(seat(leaver));
  const session = await send(leaver, op.Leave, { id });
  promise(`NOT ${place(leaver)}`);
  for (const id of pluck(session.players, "id")) promise(seat({ id }));
}

async function quests({ send, promise, admin, player }) {
  // An interrupted story may have left the player holding one.
  let quest = (await send(player, op.GetProgress, { id: player.id })).currentQuest;
  if (!quest) {
    quest = await send(admin, op.PostQuest, { input: { regionId: "1", name: "A quest", description: "Do it." } });
    promise(row("quests", `id = ${quest.id}`));
    await send(player, op.Take, { id: quest.id });
    promise(row("quests", `id = ${quest.id} AND "takerId" = ${player.id}`));
  }
  await send(player, op.Finish, { id: quest.id });
  promise(row("score_entries", `"questId" = ${quest.id} AND "playerId" = ${player.id}`));
}

async function scores({ send, promise, admin, player }) {
  const reason = randomUUID();
  await send(admin, op.Award, { playerId: player.id, points: 7, reason });
  promise(row("score_entries", `reason = '${reason}' AND "playerId" = ${player.id} AND points = 7`));
}

async function maze({ send, promise, player }) {
  const { id } = await send(player, op.StartMaze);
  promise(row("matches", `id = ${id}`));
  for (let turn = 0; turn < 4; turn++) {
    await send(player, op.MoveInMaze, { id, turn });
    promise(row("moves", `"matchId" = ${id} AND turn = ${turn + 1}`));
  }
  await send(player, op.AbandonMatch, { id });
  promise(row("matches", `id = ${id} AND status = 'ABANDONED'`));
}

export const STORIES = [seats, quests, scores, maze];
