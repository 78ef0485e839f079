import { describe, expect, test } from "vitest";
import { newsOf } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";
import { addGame, logPlay } from "../support/plays.ts";
import { playsOf, readLog, sample, upload } from "./support.ts";

const hall = useHall();

/** The sample backup, with its one play changed in each of these ways. */
function backupWith(...changes) {
  const backup = JSON.parse(sample("bg-stats.json"));
  Object.assign(backup.games[1], { isExpansion: 1, isBaseGame: 0 });
  backup.plays = changes.map((change, index) => ({ ...backup.plays[0], uuid: `play ${index}`, ...change }));
  return JSON.stringify(backup);
}

const WHOLE = { comments: "Bad mood.", expansionPlays: [{ gameRefId: 2, bggId: 0 }] };
const namesIn = ({ results }) => results.map(({ name }) => name);

describe("a backup", () => {
  test("keeps locations, expansions and an entry's own name, and adds them to plays that are there", async () => {
    const ada = await hall.player();
    await upload(ada, backupWith({ ...WHOLE, locationRefId: null, expansionPlays: [] }, {}), "into=plays");
    const file = backupWith(WHOLE, { gameRefId: 4 });
    expect(await upload(ada, file, "into=plays&dryRun=true")).toMatchObject({ created: 0, known: 2, completed: 2 });
    expect(await upload(ada, file, "into=plays")).toMatchObject({ created: 0, completed: 2, gamesCreated: 1 });
    const kept = [
      {
        game: { name: "Quiet Harbour" },
        location: "Back room",
        note: "Bad mood.",
        expansions: [{ name: "Pebble Race" }],
      },
      { game: { name: "Quiet Harbour" }, note: "Logged as Quiet Harbour (solo)", expansions: [] },
    ];
    expect(await playsOf(ada)).toMatchObject(kept);
    expect(await upload(ada, file, "into=plays")).toMatchObject({ completed: 0 });
    const bob = await hall.player();
    await upload(bob, file, "into=plays");
    expect(await playsOf(bob)).toMatchObject(kept);
    expect((await ada.ok(op.Games, { filter: { isExpansion: true } })).nodes).toMatchObject([{ name: "Pebble Race" }]);
  });

  test("has teams with letters, and its report names what is left out", async () => {
    const playerScores = [0, 1].map((team) => ({
      playerRefId: team + 1,
      team: String(team),
      score: "21, 17",
      role: "Spy",
      rank: team + 1,
    }));
    const { lines, warnings } = await readLog(
      backupWith({ usesTeams: true, playerScores, rating: 8 }, { ignored: true }),
    );
    expect(lines).toEqual(["2026-01-29T19:30 Quiet Harbour: ME [A], Anonymous player [B]"]);
    expect(warnings).toEqual([
      "Guildhall has no place for these, so they are left out: tags, groups, challenges, rating, role.",
      expect.stringMatching(/^A score is no number.*"21, 17"/),
      expect.stringContaining("places do not agree"),
      expect.stringContaining("marked as ignored"),
    ]);
  });

  test("and BoardGameGeek's file of the same play count once, unless the member insists", async () => {
    const ada = await hall.player();
    await upload(ada, backupWith({}), "into=plays");
    const play = (
      id,
      date,
      score,
    ) => `<play id="${id}" date="${date}" location="Loft"><item name="Quiet Harbour" objectid="7001"/>
      <players><player userid="7" score="${score}"/><player name="Guest"/></players></play>`;
    const file = `<plays userid="7">${play(1, "2026-01-29", 12)}${play(2, "2026-01-29", 31)}${play(3, "2026-01-30", 31)}</plays>`;
    const warnings = [expect.stringMatching(/^1 of the plays seem to be here already.*Quiet Harbour on 2026-01-29/)];
    for (const query of ["&dryRun=true", ""])
      expect(await upload(ada, file, `into=plays${query}`)).toMatchObject({
        created: 2,
        known: 1,
        repeats: 1,
        warnings,
      });
    expect(await upload(ada, file, "into=plays&addRepeats=true")).toMatchObject({ created: 1, warnings });
  });
});

describe("an imported play's details", () => {
  const LOG = "Date,Game,Player,Team,Location,Note\n2024-03-14,Go,Me,Us,Attic,Secret\n,,Otto,Us\n,,Pia,Pia's";

  test("are its importer's alone until they share them", async () => {
    const [ada, otto, admin] = [...(await hall.players(2)), await hall.admin()];
    await upload(ada, LOG, "into=plays");
    await ada.ok(op.LinkPlainName, { name: "Otto", id: otto.id });
    const seenBy = async (viewer) =>
      JSON.stringify([await playsOf(ada, viewer), await viewer.ok("{ myPlaysCsv }"), await viewer.ok("{ myData }")]);
    for (const viewer of [otto, admin]) expect(await seenBy(viewer)).not.toMatch(/Attic|Secret|Pia/);
    const [play] = await playsOf(ada, otto);
    expect(play).toMatchObject({
      sharesDetails: false,
      results: [{ team: "A" }, { team: "A" }, { name: "Player 3", team: "B" }],
    });
    expect(await admin.outcome(op.EditPlay, { id: play.id, input: { results: [{ name: "Player 3" }] } })).toBe(
      "FORBIDDEN",
    );
    for (const guess of ["Pia", "Sam"])
      expect(
        await upload(otto, `Date,Game,Players\n2024-03-14,Go,Me/Ada/${guess}`, "into=plays&dryRun=true"),
      ).toMatchObject({ repeats: 1 });
    expect(await upload(otto, await otto.ok("{ myPlaysCsv }"), "into=plays")).toMatchObject({ created: 0 });
    expect(await seenBy(ada)).toMatch(/Secret.*Attic.*Pia/);

    await logPlay(ada, { gameId: play.game.id, results: [{ name: "Ulf" }] });
    expect([
      await ada.ok(op.ShareDetails, { isShared: true }),
      await ada.ok(op.ShareDetails, { isShared: true }),
    ]).toEqual([1, 0]);
    expect(await otto.ok("{ myPlaysCsv }")).toMatch(/Secret.*Attic.*Pia/s);
    expect(await ada.ok(op.ShareDetails, { isShared: false })).toBe(1);
    expect((await playsOf(ada, otto)).map(namesIn)).toEqual([[ada.username, otto.username, "Player 3"], ["Ulf"]]);

    await ada.ok(op.DeleteAccount, { password: PASSWORD });
    expect(await hall.db.play.findUnique({ where: { id: Number(play.id) }, include: { results: true } })).toMatchObject(
      {
        note: null,
        location: null,
        results: [{ name: null }, { name: null }, { name: null }],
      },
    );
  });
});

describe("linking a plain name", () => {
  test("gives a member years of plays at once, tells them once, and they can disown them", async () => {
    const [ada, otto, bob] = await hall.players(3);
    await upload(
      ada,
      "Date,Game,Players,Quantity\n2024-03-14,Go,Me/Otto,600\n2024-03-15,Go,OTTO/Otto/Ottoline,1",
      "into=plays",
    );
    await upload(bob, "Date,Game,Players\n2024-03-14,Go,Me/Otto", "into=plays");
    expect((await ada.ok(op.MyPlainNames)).map(({ name }) => name)).toEqual(["Otto", "Ottoline"]);
    const keyed = ada.with({ "idempotency-key": "link" });
    for (const client of [keyed, keyed])
      expect(await client.ok(op.LinkPlainName, { name: "otto", id: otto.id })).toBe(601);
    expect(await ada.ok(op.LinkPlainName, { name: "Otto", id: otto.id })).toBe(0);
    expect(await otto.ok("{ notifications { nodes { path } } }")).toEqual({ nodes: [{ path: `/players/${ada.id}` }] });
    expect(await newsOf(otto)).toEqual([expect.stringContaining("named you in 601 plays")]);
    expect(await hall.db.play.count({ where: { isConfirmed: true } })).toBe(0);
    expect(namesIn((await playsOf(bob))[0])).toEqual([bob.username, "Otto"]);
    expect(await ada.ok(op.ShareDetails, { isShared: true })).toBe(601);

    await otto.ok(op.DisownPlaysLoggedBy, ada);
    await hall.runWorkers();
    expect(await ada.ok(op.LinkPlainName, { name: "Otto", id: otto.id })).toBe(0);
    expect((await otto.ok(op.Plays, { filter: { playerId: otto.id } })).totalCount).toBe(0);
  });

  test("undoes a confirmation, and refuses an unknown member", async () => {
    const [ada, bob, otto] = await hall.players(3);
    const results = [{ playerId: ada.id, isWinner: true }, { playerId: bob.id }, { name: "Otto" }];
    await bob.ok(op.ConfirmPlay, await logPlay(ada, { gameId: await addGame(ada), results }));
    expect(await ada.outcome(op.LinkPlainName, { name: "Otto", id: "999999" })).toBe("NOT_FOUND");
    await ada.ok(op.LinkPlainName, { name: "Otto", id: otto.id });
    expect(await playsOf(ada)).toMatchObject([{ isConfirmed: false }]);
  });
});
