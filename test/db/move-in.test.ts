import { expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { useUpgradedHall } from "../support/old-tables.ts";

const AS_STORED = `
  INSERT INTO games (id, identity, name, "nameSearch", "nameWords", "naturalKey", "genreIds", "createdAt")
  SELECT id, identity, name, name, name, name, '{}', now() FROM (VALUES
    (101, 'bgg:13', 'Fern Gate'), (102, 'hash', 'The Fern Gate'), (103, 'other', 'Kept'), (104, 'bgg:99999999999', 'Odd')) game(id, identity, name);
  INSERT INTO game_aliases VALUES ('bgg:14', 103);
  INSERT INTO plays (id, "gameId", "playedAt", month, note, "importKey")
  VALUES (1, 101, '2026-01-05', '2026-01-01', 'Imported', 'bgstats:a'), (2, 101, '2026-01-05', '2026-01-01', 'Logged', NULL);
  INSERT INTO play_results ("playId", position, name, team, "isWinner", "gameId", "playedAt", month, "isPrivate")
  SELECT play, team, 'Otto', team, false, 101, '2026-01-05', '2026-01-01', false FROM generate_series(1, 2) play, generate_series(0, 1) team;`;

const hall = useUpgradedHall({ "0016": (client) => client.query(AS_STORED) });

test("an upgrade from 0.2.0 finds games' ids and look-alikes, hides imported details, and names imported teams", async () => {
  const admin = await hall.admin();
  const games = await Promise.all(["101", "102", "103", "104"].map((id) => admin.ok(op.GameInFull, { id })));
  expect(games.map(({ bggId, lookAlikes }) => [bggId, lookAlikes.length])).toEqual([
    [13, 1],
    [null, 1],
    [14, 0],
    [null, 0],
  ]);
  expect((await admin.ok(op.Plays)).nodes).toMatchObject([
    { note: "Logged", results: [{ name: "Otto", team: "0" }, { team: "1" }] },
    { note: null, results: [{ name: "Player 1" }, { name: "Player 2" }] },
  ]);
  const stored = await hall.db.playResult.findMany({ where: { playId: 1 }, orderBy: { position: "asc" } });
  expect(stored).toMatchObject([{ name: "Otto", team: "A" }, { team: "B" }]);
});
