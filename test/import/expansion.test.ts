import { expect, test } from "vitest";
import { MEMBER_LIMITS } from "../../src/import/limits.ts";
import { readPlays } from "../../src/import/plays/read-plays.ts";
import { readFile } from "../../src/import/reading/read-file.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";
import { repeatedPlays } from "./repeated-plays.ts";
import { upload, withSheetXml, workbook } from "./support.ts";

const hall = useHall();

const listOf = (length, item) => Array.from({ length }, (_, n) => item(n));
const playCountOf = async (player) => (await player.ok(op.Plays, { filter: { loggedById: player.id } })).totalCount;

function backup(plays: number, players: number, name = "Guest") {
  const playerScores = listOf(players, () => ({ playerRefId: 1 }));
  return JSON.stringify({
    games: [{ id: 1, name: "Go" }],
    players: [{ id: 1, name }],
    plays: listOf(plays, (n) => ({ uuid: `${n}`, playDate: "2026-01-05", gameRefId: 1, playerScores })),
  });
}

test("a play of 100 players with a quantity of 1,000 is refused, and nothing is stored", async () => {
  const ada = await hall.player();
  expect(await upload(ada, repeatedPlays({ quantity: 1000, players: 100 }), "into=plays")).toMatchObject({
    status: 413,
    errors: [{ message: expect.stringContaining("20000 results that a quantity repeats") }],
  });
  expect(await playCountOf(ada)).toBe(0);
});

test.for([
  [
    "a long comment that is repeated",
    () => repeatedPlays({ plays: 5, quantity: 1000, comment: "x".repeat(2000) }),
    "8000000 characters",
  ],
  ["empty plays", () => `<plays>${"<play/>".repeat(20_001)}`, "20000 plays"],
  ["empty players", () => `<plays><play>${"<player/>".repeat(100_001)}`, "100000 results"],
  ["a backup's results", () => backup(1001, 100), "100000 results"],
  ["a long name that a backup refers to", () => backup(900, 100, "x".repeat(1_000_000)), "8000000 characters"],
  ["a backup's empty values", () => `{"games":[],"plays":[${"{},".repeat(800_000)}`, "1500000 values"],
])("a file of plays is limited in %s", async ([, file, limit]) => {
  const owner = { id: 1, names: [], timeZone: "UTC", now: hall.time.now };
  await expect(readPlays(Buffer.from(file()), { owner })).rejects.toThrow(limit);
});

test.for([
  ["its games", async () => Buffer.from(["Name", ...listOf(10_001, (n) => `Game ${n}`)].join("\n")), "10000 games"],
  ["its unpacked size", () => withSheetXml((xml) => xml + " ".repeat(17 * 2 ** 20)), "when it is unpacked"],
  ["its empty cells", () => withSheetXml((xml) => xml.replace('r="A2"', 'r="Z50000"')), "1000000 cells"],
  [
    "the text that its cells share",
    () => workbook({ Shelf: [["Name", "Note"], ...listOf(600, (n) => [`Game ${n}`, "x".repeat(30_000)])] }),
    "characters in its rows",
  ],
])("a member's list of games is limited in %s", async ([, file, limit]) => {
  await expect(readFile(await file(), {}, MEMBER_LIMITS)).rejects.toThrow(limit);
});

test("a shelf's import is held to a member's limits", async () => {
  const file = await withSheetXml((xml) => xml.replace('r="A2"', 'r="Z50000"'));
  expect((await upload(await hall.player(), file, "into=shelf")).status).toBe(413);
});

test("a long history is stored in many transactions, finished by a second import, and deleted with its account", async () => {
  const [ada, admin] = [await hall.player(), await hall.admin()];
  const file = repeatedPlays({ plays: 3, quantity: 200, players: 4 });
  await hall.db.$executeRaw`ALTER TABLE plays ADD CONSTRAINT cut_short CHECK ("importKey" <> 'bgg:3:0')`;
  expect((await upload(ada, file, "into=plays")).status).toBe(500);
  await hall.db.$executeRaw`ALTER TABLE plays DROP CONSTRAINT cut_short`;
  const known = await playCountOf(ada);
  expect(known).toBeGreaterThan(200);
  expect(await upload(ada, file, "into=plays")).toMatchObject({ known, created: 600 - known });
  expect(await hall.db.playResult.count()).toBe(2400);

  const shared = await hall.db.play.findFirstOrThrow({ orderBy: { id: "desc" } });
  await ada.ok(op.EditPlay, { id: String(shared.id), input: { results: [{ playerId: admin.id }] } });
  await ada.ok(op.DeleteAccount, { password: PASSWORD });
  await hall.runWorkers();
  expect((await admin.ok(op.Plays)).nodes).toMatchObject([{ id: String(shared.id) }]);
});
