import { strToU8, zipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { MAX_FILE_BYTES, MAX_ROWS } from "../../src/import/limits.ts";
import { useHall } from "../support/hall.ts";
import { factsOf, namesOf, read, sample, upload, withSheetXml, workbook } from "./support.ts";

const hall = useHall();
let admin;
beforeAll(async () => void (admin = await hall.admin()));

const preview = (body, query = "") => upload(admin, body, `dryRun=true&${query}`);

const COLLECTION = [
  ["Quiet Harbour", null, 2017, 2, 4, []],
  ["Mühlen & Märkte", null, 1995, 1, 5, []],
  ["Pebble Race", null, -2600, 2, 2, []],
  ["Untitled Prototype", null, null, null, null, []],
];
const GOG = [
  ["Ember Vault", "Koi Co., Ltd., Night's Edge", 2020, null, null, ["Adventure", "Hack and slash/Beat 'em up"]],
  ["Tin Orchard", "Long Box, Short Box", 2016, null, null, ["Simulator"]],
];
const STEAM = ["Orbit Miner™", "Tin Knights® II"].map((name) => [name, null, null, null, null, []]);
const PLAYNITE = [
  ["Hollow Peak", "Moth Lamp", 2017, null, null, ["Platform", "Adventure"]],
  ["Paper Tides", null, null, null, null, []],
];

const FILES = [
  ["bgg-collection.csv", "BoardGameGeek collection", COLLECTION],
  ["bgg-collection-private.csv", "BoardGameGeek collection", COLLECTION],
  ["bgg-collection.xml", "BoardGameGeek collection", COLLECTION],
  [
    "bgg.csv",
    "BoardGameGeek collection",
    [
      ["River Stones", null, -2200, 2, 2, []],
      ["Lighthouse", null, null, null, null, []],
      ["Lighthouse", null, 2016, 1, 4, []],
    ],
  ],
  [
    "bg-stats.json",
    "BG Stats backup",
    [
      ["Quiet Harbour", "A. Designer, B. Designer", 2017, 2, 4, []],
      ["Pebble Race", null, -2600, 2, 2, []],
      ["House Rules", null, null, null, null, []],
    ],
  ],
  ["gog-galaxy.tsv", "GOG Galaxy export", GOG],
  ["gog-galaxy-python-lists.csv", "GOG Galaxy export", GOG],
  ["steam-owned-games.json", "Steam list", STEAM],
  ["steam-profile.xml", "Steam list", STEAM],
  [
    "steam.csv",
    "Steam list",
    [
      ["Orbit Miner™", "Deep Shaft, Port House", 2012, null, null, ["Action", "Indie"]],
      ["Tin Knights® II", "Big Box", 2000, null, null, ["Strategy"]],
    ],
  ],
  ["playnite-library.json", "Playnite library", PLAYNITE],
  ["playnite-library.csv", "Playnite library", PLAYNITE.map(([name, , year]) => [name, null, year, null, null, []])],
  ["playnite.csv", null, PLAYNITE],
  [
    "sales.csv",
    "Sales chart",
    [
      ["Kart Carnival", "Sunrise", 2006, null, null, ["Racing"]],
      ["Kart Carnival", "Moonset", 2009, null, null, ["Racing"]],
      ["Pocket Pond", null, null, null, null, ["Puzzle"]],
    ],
  ],
] as const;

test.for(FILES)("%s is read unaided, as %s", async ([file, format, games]) => {
  const report = await preview(sample(file));
  expect(report).toMatchObject({ format, created: games.length, problems: [] });
  expect(factsOf(report)).toEqual(games);
  expect(JSON.stringify(report)).not.toMatch(/39\.90|secret/);
});

test.for(FILES)("%s gives the same games with a title, empty lines or other line ends", async ([file, , games]) => {
  const text = sample(file).replace("\uFEFF", "").replaceAll("\r\n", "\n");
  for (const variant of [
    `My games, March 2027\n\n${text}\n\n`,
    text.replaceAll("\n", "\r\n\r\n"),
    text.replaceAll("\n", "\r"),
    Buffer.from(`\uFEFF${text}`, "utf16le"),
  ]) {
    expect(factsOf(await read(variant))).toEqual(games);
  }
});

test("another separator or letter case changes nothing", async () => {
  expect(factsOf(await read(sample("gog-galaxy.tsv").replaceAll("\t", ";")))).toEqual(GOG);
  expect(factsOf(await read(sample("gog-galaxy.tsv").replaceAll("\t", ",")))).toEqual(GOG);
  const upper = (text) => text.toUpperCase();
  expect(factsOf(await read(sample("bgg-collection.csv").replace(/.*/, upper)))).toEqual(COLLECTION);
  expect(factsOf(await read(sample("bgg-collection.xml").replace(/<\/?\w+/g, upper)))).toEqual(COLLECTION);
  const backup = await read(sample("bg-stats.json").replace(/"\w+":/g, upper), { ownedOnly: true });
  expect(backup).toMatchObject({ format: "BG Stats backup", sample: [{ name: "Quiet Harbour", year: 2017 }] });
});

test.for([
  ["bgg-collection.csv", { rows: 5, created: 2, merged: 1, skipped: 2 }],
  ["bgg-collection.xml", { rows: 5, created: 2, merged: 1, skipped: 2 }],
  ["bg-stats.json", { rows: 4, created: 1, merged: 0, skipped: 3 }],
  ["steam.csv", { rows: 2, created: 2, skipped: 0, warnings: [expect.stringContaining("which games are owned")] }],
])("%s gives only its owned games when asked", async ([file, counts]) => {
  expect(await preview(sample(file), "ownedOnly=true")).toMatchObject(counts);
});

test("a publisher column alone does not make a sales chart", async () => {
  const report = await read("Game,Publisher,Year\nDune Sea,Gull Press,1979\nDune Sea,Gull Press,2019");
  expect(report).toMatchObject({ format: null, games: 2 });
});

test.for([
  ["game,id,hours,last_played,steam_deck,metascore\nPrey,11,1.5,,,80\nPrey,12,,,,82", "Steam list"],
  [
    "ID;Titre;Sous-titre;Édition;Type;Joueur(s);Auteur(s)\n1;Île;;2016;basegame;Duo;A,B\n2;Île;;2016;basegame;2 — 4;A,B",
    "Myludo collection",
  ],
])("the plain id of %j tells its games apart", async ([file, format]) => {
  expect(await read(file)).toMatchObject({ format, games: 2, warnings: [] });
});

describe("JSON", () => {
  test("of several lists, the one that looks most like games is read, with a warning", async () => {
    const report = await read('{"members": [{"name": "Ann"}], "shelf": [{"name": "Go", "year": 1990}]}');
    expect(report).toMatchObject({ sample: [{ name: "Go" }], warnings: [expect.stringContaining('only "shelf"')] });
  });

  test("an empty list of games does not make games of the players", async () => {
    await expect(read('{"players": [{"name": "Ann"}], "games": []}')).rejects.toThrow("no games");
  });

  test("a store's reply and a range's bounds are unwrapped", async () => {
    const report = await read('{"10": {"success": true, "data": {"name": "A", "players": {"min": 2, "max": 4}}}}');
    expect(factsOf(report)).toEqual([["A", null, null, 2, 4, []]]);
  });

  test("games may stand under their ids", async () => {
    expect(namesOf(await read('{"10": {"name": "A", "packages": [{"title": "Buy"}]},\n"20": {"name": "B"}}'))).toEqual([
      "A",
      "B",
    ]);
  });
});

describe("XML", () => {
  const item = (name) => `<item objectid="${name.length}" subtype="boardgame"><name>${name}</name></item>`;

  test("a bad item is reported with its line, and a control character is dropped", async () => {
    const report = await read(`\n<items>\n${item("G\x01o&#2;")}\n${item("")}\n</items>`);
    expect(report).toMatchObject({ sample: [{ name: "Go" }], problems: [{ line: 4 }] });
  });

  test.for([
    ['<!DOCTYPE items [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>', "entities"],
    ['<!DOCTYPE items [<!ENTITY b SYSTEM "package.json">]>', "entities"],
    ['<!DOCTYPE items SYSTEM "items.dtd">', "undefined entity"],
  ])("%s expands nothing", async ([doctype, cause]) => {
    await expect(read(`${doctype}<items>${item("&b;")}</items>`)).rejects.toThrow(cause);
  });

  test("a file that is cut short, too deep or too long is refused", async () => {
    await expect(read(sample("bgg-collection.xml").slice(0, 2000))).rejects.toThrow(/cut short on line \d+/);
    await expect(read(`<items>${"<a>".repeat(200)}`)).rejects.toThrow("levels of elements");
    await expect(read(`<items>${"<item/>".repeat(MAX_ROWS + 1)}</items>`)).rejects.toThrow("250000 rows");
  });
});

describe("a workbook", () => {
  const SHEETS = {
    "Read me": [["Our club's shelf"], ["Ask before you borrow"]],
    Members: [
      ["Name", "E-mail"],
      ["Somebody", "somebody@example.org"],
    ],
    Shelf: [
      ["Shelf, 2027"],
      [null],
      [null, "Game", "Released", "Players", "Own"],
      [null, 1830, 1986, "2-7", true],
      [null],
      [null, "Quiet Harbour", new Date("2017-01-01"), new Date("2027-04-02"), false],
      [null, "Broken", "old"],
    ],
    Loans: [["Title"], ["Go"]],
  };

  test("gives the first sheet that has a list, with its numbers and dates", async () => {
    const report = await preview(await workbook(SHEETS));
    expect(report).toMatchObject({ sheet: "Shelf", sheets: Object.keys(SHEETS), notOwned: 2, problems: [{ line: 7 }] });
    expect(report.warnings).toEqual(['The sheet "Loans" has a list too, and was not read.']);
    expect(factsOf(report)).toEqual([
      ["1830", null, 1986, 2, 7, []],
      ["Quiet Harbour", null, 2017, 2, 4, []],
    ]);
  });

  test("gives the sheet that is named or numbered", async () => {
    const file = await workbook(SHEETS);
    expect(namesOf(await preview(file, "sheet=loans"))).toEqual(["Go"]);
    expect(namesOf(await read(file, { sheet: "4" }))).toEqual(["Go"]);
    await expect(read(file, { sheet: "Sold" })).rejects.toThrow('"Read me", "Members", "Shelf", "Loans"');
    await expect(read("name\nGo", { sheet: "1" })).rejects.toThrow("only in an .xlsx");
  });

  test("is refused if it unpacks to more than a file may have", async () => {
    const file = await withSheetXml((xml) => xml + " ".repeat(MAX_FILE_BYTES));
    expect(await preview(file)).toMatchObject({
      status: 413,
      errors: [{ message: expect.stringContaining("unpacked") }],
    });
  });

  test("is refused if one far value would fill the memory", async () => {
    const far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
    const file = await withSheetXml((xml) => xml.replace("</sheetData>", far));
    await expect(read(file)).rejects.toThrow("more than 25000000 cells");
  });

  test("is refused if it is cut short", async () => {
    await expect(read((await workbook(SHEETS)).subarray(0, 1500))).rejects.toThrow(/cut short/);
  });
});

test.for([
  ["an .xls", Buffer.from("d0cf11e0a1b11ae10000", "hex"), /\.xls file.*Save it as \.xlsx/],
  ["a PDF", "%PDF-1.7\n%âãÏÓ", /a PDF.*Save the list/],
  ["a zip archive", Buffer.from(zipSync({ "games.csv": strToU8("name\nGo") })), /zip archive.*unpack/],
  ["an .ods", Buffer.from(zipSync({ "content.xml": strToU8("<office/>") })), /OpenDocument.*Save it/],
  ["a web page", "<!DOCTYPE html>\n<html><body>Sign in</body></html>", /web page/],
  ["a program", Buffer.alloc(100), /not text/],
  ["a log of plays", '<?xml version="1.0"?><plays total="1"><play><item name="Go"/></play></plays>', /log of plays/],
  ["an error", "<errors><error><message>Invalid username specified</message></error></errors>", /user name/],
  [
    "a notice to try later",
    '<?xml version="1.0" encoding="utf-8" standalone="yes"?>\n<message>\n\tPlease try again later for access.\n</message>',
    /BoardGameGeek's notice to try later.*download it again/,
  ],
])("%s is named, with what to do", async ([, body, message]) => {
  await expect(read(body)).rejects.toMatchObject({ code: "BAD_USER_INPUT", message: expect.stringMatching(message) });
});
