import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { unpack } from "../../src/import/packed.ts";
import { readPlays } from "../../src/import/plays/read-plays.ts";
import { downloadBackup, readBackup } from "../support/backups.ts";
import { pluck } from "../support/client.ts";
import { newsOf } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";
import { read, sample, samplePath, upload } from "./support.ts";

const hall = useHall();

const shelfOf = async (player) => pluck(await player.ok(op.Games, { filter: { ownerId: player.id } }), "name");
const playsOf = async (player) => (await player.ok(op.Plays, { filter: { loggedById: player.id } })).nodes;

const bggPlay = (players, objectid = 1) => `<plays username="meeple9" userid="7">
  <play id="1" date="2026-01-05"><item name="Duel" objectid="${objectid}"/><players>${players}</players></play></plays>`;

async function readPlay(players) {
  const owner = { id: 1, names: ["Ada"], timeZone: "UTC", now: hall.time.now };
  const { plays, report } = await readPlays(Buffer.from(bggPlay(players)), { owner });
  return { results: (await unpack(plays).next()).value[0].results, warnings: report.warnings };
}

describe("into=shelf", () => {
  test("takes the games that are marked as owned, and keeps no price or private note", async () => {
    const ada = await hall.player();
    const file = sample("bgg-collection-private.csv");
    expect(await upload(ada, file, "into=shelf&dryRun=true")).toMatchObject({ created: 2, shelved: 2 });
    expect(await shelfOf(ada)).toEqual([]);
    expect(await upload(ada, file, "into=shelf")).toMatchObject({ created: 2, shelved: 2 });
    expect(await shelfOf(ada)).toEqual(["Mühlen & Märkte", "Quiet Harbour"]);
    expect(await upload(ada, file, "into=shelf")).toMatchObject({ created: 0, known: 2, shelved: 0 });
    const stored = JSON.stringify(readBackup(await downloadBackup(await hall.admin())).tables);
    expect(stored).toContain("Quiet Harbour");
    expect(stored).not.toMatch(/39\.90|secret present|Attic|Corner shop/);
  });

  test("takes every row of a list that has no such mark", async () => {
    const ada = await hall.player();
    await upload(ada, "Name\nTin Kites\nSlow Comet", "into=shelf");
    expect(await shelfOf(ada)).toEqual(["Slow Comet", "Tin Kites"]);
  });

  test("says so if the file marks no game as owned", async () => {
    const { shelved, warnings } = await upload(await hall.player(), "Name,Owned\nSlow Comet,no", "into=shelf");
    expect([shelved, warnings]).toEqual([0, [expect.stringContaining("No game in the file is marked as owned")]]);
  });

  test("completes a game that a member's plays brought, but none of an admin's", async () => {
    await upload(await hall.player(), bggPlay('<player name="Someone"/>', 88001), "into=plays");
    await upload(await hall.admin(), "objectname,objectid\nClub Copy,88002");
    const [ada, file] = [await hall.player(), "objectname,objectid,maxplayers\nDuel,88001,2\nClub Copy,88002,2"];
    expect(await upload(ada, file, "into=shelf")).toMatchObject({ shelved: 2, completed: 1 });
    const shelf = await ada.ok(`{ games(filter: { ownerId: ${ada.id} }) { nodes { maxPlayers } } }`);
    expect(pluck(shelf, "maxPlayers")).toEqual([null, 2]);
  });

  test("reads every list that the catalogue reads", async () => {
    for (const name of readdirSync(samplePath("")).filter((name) => name !== "bgg-plays.xml" && !name.endsWith(".ics")))
      expect((await read(sample(name), { ownedOnly: true })).games, name).toBeGreaterThan(0);
  });

  test("has its limits, and the catalogue stays the admins'", async () => {
    const ada = await hall.player();
    const many = ["Name", ...Array.from({ length: 5001 }, (_, index) => `Filler ${index}`)].join("\n");
    expect(JSON.stringify(await upload(ada, many, "into=shelf"))).toContain("may add 5000 games");
    expect((await upload(ada, "Name\nGo")).status).toBe(403);
    expect((await upload(hall.guest, "Name\nGo", "into=shelf")).status).toBe(401);
    for (const query of ["into=cupboard", "into=shelf&fillUnknown=true", "into=plays&dryrun=true"])
      expect((await upload(ada, "Name\nGo", query)).status).toBe(400);
    expect(await shelfOf(ada)).toEqual([]);
  });
});

describe("into=plays", () => {
  test("reads BoardGameGeek's plays: the owner is the caller, the rest are names, and nothing comes twice", async () => {
    const [ada, namesake] = [await hall.player(), await hall.player("playertwo")];
    const file = sample("bgg-plays.xml");
    const report = {
      rows: 5,
      created: 4,
      problems: [{ line: 22, message: 'date must be a real day, not "0000-00-00".' }],
    };
    expect(await upload(ada, file, "into=plays&dryRun=true")).toMatchObject(report);
    expect(await upload(ada, file, "into=plays")).toMatchObject(report);
    const round = {
      playedAt: "2026-02-12T12:00:00.000Z",
      minutes: 20,
      note: "Three quick rounds & tea.",
      isConfirmed: false,
      results: [
        { player: { id: ada.id }, score: 41, isWinner: true },
        { player: null, name: "Player Two", score: null },
        { player: null, name: "Zoë", score: -2 },
      ],
    };
    expect(await playsOf(ada)).toMatchObject([
      round,
      round,
      round,
      { minutes: null, results: [{ player: { id: ada.id } }] },
    ]);
    expect(await upload(ada, file + file, "into=plays")).toMatchObject({ created: 0, known: 4 });
    expect([await newsOf(ada), await newsOf(namesake)]).toEqual([[], []]);

    const before = await hall.db.play.count();
    await ada.ok(op.DeleteAccount, { password: PASSWORD });
    expect(await hall.db.play.count()).toBe(before - 4);
  });

  test("reads a BG Stats backup in the member's zone, and finds the games of their shelf", async () => {
    const ada = await hall.player();
    await hall.db.player.update({ where: { id: Number(ada.id) }, data: { timeZone: "Asia/Tokyo" } });
    const backup = JSON.parse(sample("bg-stats.json"));
    const [play] = backup.plays;
    backup.plays.push({ ...play, uuid: "b", ignored: true }, { ...play, uuid: "c", gameRefId: 99 });
    await upload(ada, sample("bg-stats.json"), "into=shelf");
    const file = Buffer.from(`\uFEFF${JSON.stringify(backup)}`, "utf16le");
    expect(await upload(ada, file, "into=plays")).toMatchObject({
      created: 1,
      skipped: 1,
      gamesCreated: 0,
      problems: [{ message: "Its game is not in the file." }],
    });
    expect(await playsOf(ada)).toMatchObject([
      {
        playedAt: "2026-01-29T10:30:00.000Z",
        results: [
          { player: { id: ada.id }, score: 31, place: null, isWinner: true },
          { name: "Guest", score: null },
        ],
      },
    ]);
    expect(await upload(ada, file, "into=plays")).toMatchObject({ created: 0, known: 1 });
  });

  test.each([
    { bggId: 88101, minPlayerCount: 5, maxPlayerCount: 2 },
    { bggId: 88102, bggYear: 20177 },
  ])("keeps the plays of a BG Stats game with the wrong facts %j", async (facts) => {
    const [ada, backup] = [await hall.player(), JSON.parse(sample("bg-stats.json"))];
    const name = `Misprint ${facts.bggId}`;
    Object.assign(backup.games[0], facts, { name });
    expect(await upload(ada, JSON.stringify(backup), "into=plays")).toMatchObject({ created: 1, problems: [] });
    const plays = await ada.ok(`{ plays(filter: { loggedById: ${ada.id} }) { nodes { game { name year } } } }`);
    expect(plays.nodes).toEqual([{ game: { name, year: null } }]);
  });

  test.each(['userid="7" username="renamed"', 'username="MEEPLE9"', 'username="" name="ada"', 'name="meeple9"'])(
    "finds the file's owner as <player %s>",
    async (attributes) => {
      const { results, warnings } = await readPlay(`<player userid="0" name=""/><player ${attributes}/>`);
      expect([results.map(({ playerId }) => playerId), warnings]).toEqual([[null, 1], []]);
    },
  );

  test("warns if the owner is not among the players", async () => {
    const { warnings } = await readPlay('<player username="namesake" userid="8" name="Ada"/>');
    expect(warnings).toEqual([expect.stringContaining("You were not found")]);
  });

  test.each([
    ["1,250", 1250],
    ["1,250,000-1", 1249999],
    ["12,5", 12.5],
    ["0,125", 0.125],
    [".5", 0.5],
    ["70 + 74 - 0.1", 143.9],
    ["86+84+", 170],
    ["3*4+-2", 10],
    ["1 250 pts", 1250],
    ["21, 17", null],
    ["21 17", null],
    ["1.2.3", null],
    ["1:30", null],
    ["won", null],
    ["", null],
  ])("reads the score %j as %j", async (score, value) => {
    expect((await readPlay(`<player name="Ada" score="${score}"/>`)).results[0].score).toBe(value);
  });

  test.each([
    ["a list of games", sample("plain.csv"), "goes on your shelf"],
    ["a backup that is cut short", sample("bg-stats.json").slice(0, 900), "cut short"],
    ["XML that is cut short", sample("bgg-plays.xml").slice(0, 900), "XML"],
  ])("refuses %s, and stores nothing", async (_, file, cause) => {
    const ada = await hall.player();
    const reply = await upload(ada, file, "into=plays");
    expect([reply.status, JSON.stringify(reply)]).toEqual([400, expect.stringContaining(cause)]);
    expect(await playsOf(ada)).toEqual([]);
  });
});
