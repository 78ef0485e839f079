import { beforeAll, expect, test } from "vitest";
import { gameColumns } from "../../src/domain/games/game-fields.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";
import { sample, upload } from "./support.ts";

const hall = useHall();
let admin;
beforeAll(async () => void (admin = await hall.admin()));

const fill = (file, query = "") => upload(admin, file, `fillUnknown=true&${query}`);
const stored = (name) => hall.db.game.findMany({ where: { name }, orderBy: { id: "asc" } });

/** Stores a game as release 0.1.0 read it. */
async function importedEarlier(facts, id?: string) {
  const columns = gameColumns(facts, id);
  const data = { ...columns, importKey: columns.identity, genreIds: [], createdAt: new Date() };
  return String((await hall.db.game.create({ data })).id);
}

test("a collection that lost its years gets them when asked, and keeps every value that it has", async () => {
  await importedEarlier({ name: "Quiet Harbour", minPlayers: 2, maxPlayers: 4 }, "bgg:7001");
  const edited = await importedEarlier({ name: "Mühlen & Märkte" }, "bgg:7002");
  await admin.ok(op.UpdateGame, { id: edited, input: { name: "Mills", year: 1996, maxPlayers: 6 } });
  await importedEarlier({ name: "Pebble Race", minPlayers: 3 }, "bgg:7003");
  const file = sample("bgg-collection.csv");

  expect(await fill(file, "dryRun=true")).toMatchObject({ created: 1, known: 3, completed: 3 });
  expect(await upload(admin, file)).toMatchObject({ created: 1, known: 3, completable: 3, completed: 0 });
  expect(await stored("Quiet Harbour")).toMatchObject([{ year: null }]);

  expect(await fill(file)).toMatchObject({ created: 0, known: 4, completed: 3 });
  expect(await stored("Quiet Harbour")).toMatchObject([{ year: 2017, identity: "bgg:7001" }]);
  expect(await stored("Mills")).toMatchObject([{ year: 1996, minPlayers: 1, maxPlayers: 6 }]);
  // The file's maximum is below the catalogue's minimum.
  expect(await stored("Pebble Race")).toMatchObject([{ year: -2600, minPlayers: 3, maxPlayers: null }]);
  expect(await fill(file)).toMatchObject({ created: 0, completable: 0, completed: 0 });
});

test("a game with no id is completed rather than copied, and its remake is added", async () => {
  const names = "Game\nDune Sea";
  const richer = "Game,Designer,Published Year,Category\nDune Sea,Ann,1979,Area control\nDune Sea,Bo,2019,";
  await upload(admin, names);
  expect(await fill(richer)).toMatchObject({ created: 1, known: 1, completed: 1 });
  const { nodes } = await admin.ok('{ games(filter: { developer: "ann" }) { nodes { name year genres { name } } } }');
  expect(nodes).toEqual([{ name: "Dune Sea", year: 1979, genres: [{ name: "Area control" }] }]);
  for (const file of [names, richer]) expect(await upload(admin, file)).toMatchObject({ created: 0, completable: 0 });
  expect(await stored("Dune Sea")).toHaveLength(2);
});

test("a game whose developer was read otherwise is known", async () => {
  await importedEarlier({ name: "Listed", developer: "['Ann', 'Bo']", year: 2020 });
  await importedEarlier({ name: "Tabbed", developer: "Ann Bo", year: 2020 });
  await importedEarlier({ name: "Published", developer: "Gull Press" });
  const file = `Name;Designers;Publisher;Jahr\nListed;['Ann', 'Bo'];;2020\nTabbed;Ann\tBo;;2020\nPublished;Ann;Gull Press;2020`;
  expect(await upload(admin, file)).toMatchObject({ created: 0, known: 3, completable: 1 });
  await fill(file);
  expect(await stored("Published")).toMatchObject([{ developer: "Gull Press", year: 2020 }]);
  expect(await fill(file)).toMatchObject({ created: 0, completed: 0 });
});

test("a game whose id was not read at first is known", async () => {
  await importedEarlier({ name: "Prey" });
  const file = "game,id,hours,metascore\nPrey,11,1,80\nPrey,12,2,82";
  expect(await upload(admin, file)).toMatchObject({ created: 1, known: 1 });
  expect(await upload(admin, file)).toMatchObject({ created: 0, known: 2 });
});

test("a game is not completed into the twin of another", async () => {
  const id = await importedEarlier({ name: "Pair", developer: "Gull Press" });
  await importedEarlier({ name: "Pair", developer: "Gull Press", year: 2020 });
  const file = "name,year\nPair,2020";
  const [{ key }] = (await fill(file, "dryRun=true")).matches;
  expect(await fill(file, `match=${key}%3D${id}`)).toMatchObject({ status: 200, created: 0, completed: 0 });
});
