import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/clock.ts";
import { tally } from "../support/client.ts";
import { openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { game, useHall } from "../support/hall.ts";

const hall = useHall();

/** Stores copies of a table's latest row, since making thousands through the API would be slow. */
async function copyLatest(table, count, changes = "{}") {
  await hall.db.$executeRawUnsafe(`
    INSERT INTO ${table} SELECT copy.* FROM (SELECT to_jsonb(t) AS latest FROM ${table} t WHERE id < 1e9 ORDER BY id DESC LIMIT 1) latest,
      (SELECT nextval('${table}_id_seq') AS id FROM generate_series(1, ${count})) ids,
      jsonb_populate_record(NULL::${table}, latest || jsonb_build_object('id', id) || replace('${changes}', '#', id::text)::jsonb) copy`);
}

test("sessions count against their creator, also in a series, once handed on, and when sent at once", async () => {
  const [ada, bob] = await hall.players(2);
  const series = await openSeries(ada, 1);
  const ended = await openNight(ada, { startsAt: hall.in(0), durationMinutes: 1 });
  const handed = await openNight(ada);
  await bob.ok(op.Join, handed);
  await ada.ok(op.Transfer, { id: handed.id, playerId: bob.id });
  await copyLatest("sessions", 1996, '{"playerCount": 0}');
  hall.advance(2 * MINUTE);

  const input = { capacity: 4, startsAt: hall.in(DAY) };
  expect(await ada.outcome(op.CreateSeries, { input, repeat: { unit: "DAY", count: 3 } })).toBe("CONFLICT");
  const outcomes = await Promise.all(Array.from({ length: 5 }, () => ada.outcome(op.CreateSession, { input })));
  expect(tally(outcomes)).toEqual({ OK: 2, CONFLICT: 3 });
  expect((await ada.send(op.Extend, { id: series.id, count: 1 })).errors[0].message).toContain("2,000 coming sessions");
  expect(await ada.outcome(op.UpdateSession, { id: ended.id, input })).toBe("CONFLICT");
  expect(await bob.outcome(op.CreateSession, { input })).toBe("OK");

  hall.advance(3 * DAY);
  await openNight(ada);
});

test("a member's genres are limited across games, and an admin's are not", async () => {
  const [ada, admin] = [await hall.player(), await hall.admin()];
  const withGenres = (round) => game({ genres: Array.from({ length: 30 }, (_, index) => `Genre ${round}-${index}`) });
  for (let round = 0; round < 8; round++) await ada.ok(op.CreateGame, withGenres(round));
  expect(await ada.outcome(op.CreateGame, withGenres(8))).toBe("CONFLICT");
  const { id } = await ada.ok(op.CreateGame, withGenres(0));
  expect(await ada.outcome(op.UpdateGame, { id, ...withGenres(8) })).toBe("CONFLICT");
  for (let round = 8; round < 17; round++) await admin.ok(op.CreateGame, withGenres(round));
});

test("an import counts its genres before it stores anything", async () => {
  const ada = await hall.player();
  const send = (count) => {
    const rows = Array.from({ length: count }, (_, index) => `Imported ${index},Sort ${index}`);
    return ada.fetch("/import?into=shelf", { method: "POST", body: ["Name,Genres", ...rows].join("\n") });
  };
  const before = await hall.db.game.count();
  expect(await (await send(251)).text()).toContain("at most 250 genres");
  expect(await hall.db.game.count()).toBe(before);
  expect((await send(250)).status).toBe(200);
  expect(await ada.outcome(op.CreateGame, game({ genres: ["One more"] }))).toBe("CONFLICT");
});

const QUOTAS = {
  games: [2000, '{"identity": "#"}', (member) => member.send(op.CreateGame, game())],
  comments: [20_000, "{}", async (member) => member.send(op.PostComment, await openNight(member))],
  polls: [
    2000,
    "{}",
    (member) => member.send(op.CreatePoll, { input: { title: "What?", options: [{ gameId: "1" }] } }),
  ],
  matches: [20_000, "{}", (member) => member.send("mutation { startMaze { id } }")],
  quests: [
    5000,
    '{"status": "FINISHED", "finishedAt": "2027-01-01", "takenAt": "2027-01-01"}',
    (member) => member.send(op.PostQuest, { input: { regionId: "1", name: "A quest", description: "Do it." } }),
  ],
};

test.each(Object.entries(QUOTAS))("a member's %s are limited", async (table, [max, changes, create]) => {
  const ada = await hall.player();
  await create(ada);
  await copyLatest(table, max - 2, changes);
  expect((await create(ada)).errors).toBeUndefined();
  expect((await create(ada)).errors).toMatchObject([
    { message: expect.stringContaining(`${max.toLocaleString("en")} ${table}`), extensions: { code: "CONFLICT" } },
  ]);
});
