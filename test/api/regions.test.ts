import { beforeAll, expect, test } from "vitest";
import { pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account, PASSWORD, postQuest, useHall } from "../support/hall.ts";

const hall = useHall();
let admin;
beforeAll(async () => {
  admin = await hall.admin();
});

test("a community starts with an empty Home, which guests can read", async () => {
  expect(await hall.guest.ok(op.Regions)).toEqual([{ id: "1", name: "Home", playerCount: 0, averageRank: 0 }]);
  expect(await admin.ok(op.RenameRegion, { id: "1", name: "HOME" })).toEqual({ name: "HOME" });
});

test("names are unique whatever their case, and a blank one is Nowhere", async () => {
  expect(await admin.outcome(op.CreateRegion, { name: " home" })).toBe("CONFLICT name");
  const { id, name } = await admin.ok(op.CreateRegion, { name: "  " });
  expect(name).toBe("Nowhere");
  expect(await admin.outcome(op.RenameRegion, { id: "1", name: "" })).toBe("CONFLICT name");
  await admin.ok(op.DeleteRegion, { id });
  expect(await admin.ok(op.RenameRegion, { id: "1", name: "" })).toEqual({ name: "Nowhere" });
});

test("only admins manage regions and award points", async () => {
  const ada = await hall.player();
  for (const operation of [op.CreateRegion, op.RenameRegion, op.DeleteRegion, op.Award]) {
    expect(await ada.outcome(operation, { id: "1", name: "Mine", playerId: ada.id, points: 1 })).toBe("FORBIDDEN");
  }
});

test("a region with players or quests cannot be deleted", async () => {
  const { id } = await admin.ok(op.CreateRegion, { name: "Marsh" });
  const { player } = await hall.guest.ok(op.SignUp, account({ regionId: id }));
  expect(pluck(await admin.ok(op.Players, { filter: { regionId: id } }), "id")).toEqual([player.id]);
  expect(await admin.outcome(op.DeleteRegion, { id })).toBe("CONFLICT");

  const fen = await admin.ok(op.CreateRegion, { name: "Fen" });
  const quest = await postQuest(admin, { regionId: fen.id });
  expect(await admin.outcome(op.DeleteRegion, fen)).toBe("CONFLICT");
  await admin.ok(op.DeleteQuest, quest);
  for (const regionId of [fen.id, null]) await admin.ok(op.UpdateProfile, { input: { regionId } });
  expect(await admin.ok(op.DeleteRegion, fen)).toBe(fen.id);
  expect(await admin.outcome(op.UpdateProfile, { input: { regionId: fen.id } })).toBe("NOT_FOUND");
  expect(await hall.guest.outcome(op.SignUp, account({ regionId: "nowhere" }))).toBe("NOT_FOUND");
});

async function regionWith(name, scores) {
  const { id: regionId } = await admin.ok(op.CreateRegion, { name });
  const ranks = [];
  for (const points of scores) {
    const player = await hall.player();
    await player.ok(op.UpdateProfile, { input: { regionId } });
    ranks.push((await admin.ok(op.Award, { playerId: player.id, points })).rank);
  }
  return { ranks, ...(await hall.guest.ok(op.RegionByName, { name: name.toUpperCase() })) };
}

test.each([
  [[6000, 25_000, 15_000], 3.33],
  [[2501, 1, 1, 1, 1, 1, 1, 1], 0.13],
])("scores %j average a rank of %d", async (scores, averageRank) => {
  expect(await regionWith(`Mean ${averageRank}`, scores)).toMatchObject({ playerCount: scores.length, averageRank });
});

test.each([
  [2500, 0],
  [2501, 1],
  [5000, 1],
  [5001, 2],
  [7500, 2],
  [7501, 3],
  [10_000, 3],
  [10_001, 4],
])("a score of %i is rank %i, in Node and in SQL", async (score, rank) => {
  expect(await regionWith(`Score ${score}`, [score])).toMatchObject({ ranks: [rank], averageRank: rank });
});

test("statistics follow players who move, lose points and leave", async () => {
  const [one, other] = [
    await admin.ok(op.CreateRegion, { name: "One" }),
    await admin.ok(op.CreateRegion, { name: "Other" }),
  ];
  const players = await hall.players(4);
  for (const [index, player] of players.entries()) {
    await player.ok(op.UpdateProfile, { input: { regionId: one.id } });
    await admin.ok(op.Award, { playerId: player.id, points: 2501 + 2500 * index });
  }
  await players[0].ok(op.UpdateProfile, { input: { regionId: other.id } });
  await players[1].ok(op.DeleteAccount, { password: PASSWORD });
  await admin.ok(op.Award, { playerId: players[2].id, points: -1 });
  const statistics = (name) => hall.guest.ok(op.RegionByName, { name });
  expect([await statistics("One"), await statistics("Other")]).toMatchObject([
    { playerCount: 2, averageRank: 3 },
    { playerCount: 1, averageRank: 1 },
  ]);
});
