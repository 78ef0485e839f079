import { beforeAll, expect, test } from "vitest";
import { pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { startHall, useHall } from "../support/hall.ts";
import { addGame } from "../support/plays.ts";
import { playsOf, sample, upload } from "./support.ts";

const hall = useHall();
let admin, ada;
beforeAll(async () => void ([admin, ada] = [await hall.admin(), await hall.player()]));

const copiesOf = (name) => hall.db.game.count({ where: { name } });

test("a sheet of names and a play with an id find the games that the club has", async () => {
  await upload(admin, "objectname,objectid,designer,year\nFern Gate,501,Ann,2019");
  const id = await addGame(admin, { name: "Orléans: Tiles" });
  expect(await upload(ada, "Game,Players\nfern gate,1-5\nOrleans – Tiles,2-4", "into=shelf")).toMatchObject({
    created: 0,
    shelved: 2,
  });
  const play = '<plays><play id="1" date="2026-01-05"><item name="Orléans: Tiles" objectid="502"/></play></plays>';
  expect(await upload(ada, play, "into=plays")).toMatchObject({ created: 1, gamesCreated: 0 });
  expect(await playsOf(ada)).toMatchObject([{ game: { id } }]);
});

test.for([
  ["another developer", "name,designer\n%,Ann", "name,publisher,year\n%,Gull Press,2019", 1],
  ["another catalogue's id", "Titre,Sous-titre,Édition,ID\n%,,2019,7", "name,bggid\n%,601", 1],
  ["a row that says less", "name\n%", "name,year\n%,2019\n%,", 1],
  ["a new game's row that says less", "name\nOther", "name,year,genre\n%,,Party\n%,2019,", 1],
  ["another year", "name,year\n%,1979", "name,year\n%,2019", 2],
  ["another id", "name,bggid\n%,602", "name,bggid\n%,603", 2],
  ["ids of two remakes beside one game that has none", "name\n%", "name,bggid\n%,605\n%,606", 2],
  ["a video game", "name,bggid\n%,604", "name,appid\n%,604", 2],
  ["a remake in the same file", "name\n%", "name,year\n%,1979\n%,2019", 2],
] as const)(
  "with %s, the catalogue has the right number of games, also after a second import",
  async ([name, first, second, count]) => {
    for (const file of [first, second, second]) await upload(admin, file.replaceAll("%", name));
    expect(await copiesOf(name)).toBe(count);
  },
);

test("a game that was found by name keeps the id that found it, so a remake's does not land on it", async () => {
  await addGame(admin, { name: "Sand Fort" });
  const shelve = (id) => upload(ada, `name,bggid\nSand Fort,${id}`, "into=shelf");
  expect([await shelve(611), await shelve(612), await shelve(611)]).toMatchObject([
    { created: 0 },
    { created: 1 },
    { created: 0, shelved: 0 },
  ]);
});

test("the preview shows a match with another developer, which the user can overrule", async () => {
  const id = await addGame(admin, { name: "Tide Mill", developer: "Ann" });
  const file = "name,publisher\nTide Mill,Gull Press";
  const { matches } = await upload(admin, file, "dryRun=true");
  expect(matches).toMatchObject([{ developer: "Gull Press", candidates: [{ id, developer: "Ann" }], choice: id }]);
  expect(await upload(admin, file, `match=${matches[0].key}%3Dnew`)).toMatchObject({ created: 1 });
  expect(await upload(admin, file)).toMatchObject({ created: 0, matches: [] });
});

test("where several fit, nothing is stored for that game until the user chooses", async () => {
  const bob = await hall.player();
  const [, remake] = [
    await addGame(admin, { name: "Dune Sea", year: 1979, developer: "Ann" }),
    await addGame(admin, { name: "Dune Sea", year: 2019, developer: "Bo" }),
  ];
  expect(await upload(admin, "name,designer\nDune Sea,Bo", "dryRun=true")).toMatchObject({
    known: 1,
    matches: [{ choice: remake }],
  });
  for (const [into, file] of [
    ["shelf", "Game\nDune Sea\nGo"],
    ["plays", "Date,Game\n2024-03-14,Dune Sea\n2024-03-14,Go"],
  ]) {
    const { matches, ...report } = await upload(bob, file, `into=${into}`);
    expect(report).toMatchObject({
      skipped: 1,
      warnings: expect.arrayContaining([expect.stringContaining('until you choose: "Dune Sea"')]),
    });
    expect(matches).toMatchObject([{ choice: null, isQuestion: true, candidates: [{ year: 1979 }, { year: 2019 }] }]);
    expect(await upload(bob, file, `into=${into}&match=${matches[0].key}%3D${remake}`)).toMatchObject({ skipped: 0 });
  }
  expect(pluck(await bob.ok(op.Games, { filter: { ownerId: bob.id, name: "dune" } }), "id")).toEqual([remake]);
  expect([await copiesOf("Dune Sea"), (await playsOf(bob)).map(({ game }) => game.id)]).toEqual([
    2,
    expect.arrayContaining([remake]),
  ]);
});

test("filling in gives a game that was typed in its time, weight and id, by which it is then known", async () => {
  const id = await addGame(ada, { name: "Quiet Harbour", isExpansion: false });
  await upload(admin, sample("bgg-collection.csv"), "fillUnknown=true");
  expect(await ada.ok(op.GameInFull, { id })).toMatchObject({
    minutes: 45,
    weight: 2.25,
    bggId: 7001,
    isExpansion: false,
  });
  expect(
    await upload(admin, "objectname,objectid,itemtype\nStiller Hafen,7001,expansion", "fillUnknown=true"),
  ).toMatchObject({ known: 1, completed: 0 });
});

test("a file that is far larger than the catalogue finds its games too", async () => {
  const fresh = await startHall();
  const owner = await fresh.admin();
  await upload(owner, "name,bggid\nBy id,1\nBy name,2");
  const fillers = Array.from({ length: 200 }, (_, n) => `Filler ${n},`).join("\n");
  expect(await upload(owner, `name,bggid\nRenamed,1\nBy name,\n${fillers}`, "dryRun=true")).toMatchObject({
    created: 200,
    known: 2,
  });
});
