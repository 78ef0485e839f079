import { beforeAll, describe, expect, test } from "vitest";
import { useHall } from "../support/hall.ts";
import { sample, upload } from "./support.ts";

const hall = useHall();
let admin;
beforeAll(async () => void (admin = await hall.admin()));

const preview = (body, query = "") => upload(admin, body, `dryRun=true&${query}`);
const factsOf = (report) => report.sample.map(Object.values);

const PLAIN = [
  ["011", "Otto Works", 2011, 3, 6, ["Deduction", "Horror"]],
  ["Café Royale™", "Brûlée Co., Ltd.", 2019, 2, 8, ["Party", "Cards"]],
  ["The €5 Heist", "Otto Works", null, 4, null, ["Party", "Bluffing"]],
];

test.for(
  Object.entries({
    "plain.csv": PLAIN,
    "bgg.csv": [
      ["River Stones", null, -2200, 2, 2, []],
      ["Lighthouse", null, null, null, null, []],
      ["Lighthouse", null, 2016, 1, 4, []],
    ],
    "steam.csv": [
      ["Orbit Miner™", "Deep Shaft, Port House", 2012, null, null, ["Action", "Indie"]],
      ["Tin Knights® II", "Big Box", 2000, null, null, ["Strategy"]],
    ],
    "sales.csv": [
      ["Kart Carnival", "Sunrise", 2006, null, null, ["Racing"]],
      ["Kart Carnival", "Moonset", 2009, null, null, ["Racing"]],
      ["Pocket Pond", null, null, null, null, ["Puzzle"]],
    ],
    "playnite.csv": [
      ["Hollow Peak", "Moth Lamp", 2017, null, null, ["Platform", "Adventure"]],
      ["Paper Tides", null, null, null, null, []],
    ],
  }),
)("%s is read unaided", async ([file, games]) => {
  const report = await preview(sample(file));
  expect(report).toMatchObject({ created: games.length, problems: [] });
  expect(factsOf(report)).toEqual(games);
});

describe("a file as people save it", () => {
  const clean = sample("plain.csv");
  const split = (delimiter) => clean.replace("Deduction; Horror", '"$&"').replace(/,(?! )/g, delimiter);
  const objects = PLAIN.map(([name, developer, year, minPlayers, maxPlayers, genres]) => {
    return { name, developer, ...(year && { year }), min_players: minPlayers, maxPlayers, genres };
  });
  test.for(
    Object.entries({
      semicolons: `sep=;\n${split(";")}`,
      tabs: split("\t"),
      "stray spaces": split(" , "),
      "a BOM and CRLF": `\uFEFF${clean.replaceAll("\n", "\r\n")}`,
      "UTF-16": Buffer.from(`\uFEFF${clean}`, "utf16le"),
      "big-endian UTF-16": Buffer.from(clean, "utf16le").swap16(),
      "Windows-1252": Buffer.from(clean.replace("™", "\x99").replace("€", "\x80"), "latin1"),
      "title and empty rows": `Game\nOur shelf, 2027,,,,\n\n${clean.replaceAll("\n", "\n,,,,,\n\n")}`,
      "a code fence": `\`\`\`csv\n${clean}\`\`\``,
      "two copies joined": clean + clean,
      JSON: JSON.stringify(objects, null, 2),
      "wrapped JSON": JSON.stringify({ note: "[{", tags: ["a"], games: objects }),
      "JSON Lines": objects.map((object) => JSON.stringify(object)).join("\r\n"),
    }),
  )("with %s gives the same games", async ([, body]) => {
    const report = await preview(body);
    expect(report.problems).toEqual([]);
    expect(factsOf(report)).toEqual(PLAIN);
  });

  test.for([
    ["", "no rows"],
    ["[]", "no games"],
    ["PK\x03\x04\x14\0\0\0", "Save a spreadsheet as CSV"],
    ['[{"name": "Go"},\n{"name": "Sen', "line 2"],
    ['{"name": "Go"}', "no list of games"],
  ])("%j is refused with its cause", async ([body, cause]) => {
    expect(await preview(body)).toMatchObject({ status: 400, errors: [{ message: expect.stringContaining(cause) }] });
  });
});

test("a list of names alone keeps its commas", async () => {
  const report = await preview("GAME\nWar 40,000\nNull\n");
  expect(report.sample.map(({ name }) => name)).toEqual(["War 40,000", "Null"]);
});

test("the longest real entries fit", async () => {
  const game = { name: "n".repeat(130), developer: "d".repeat(180), genres: [..."abcdefghij"] };
  expect((await preview(JSON.stringify([game]))).sample).toMatchObject([game]);
});

test("each bad row is reported with its line, and hides no other", async () => {
  const lines = [
    "name,year,min players,max players,notes",
    'One,2001,1,2,"two\r\nlines"',
    "",
    ",2002",
    "Three,1/2/03",
    "Four,2004,5,2",
    "Five,2005,few",
    "Six,2006,1,2,a,b",
    '"Seven,2007',
    'Eight,2008,1,2,"fine"',
    "Ni\0ne,2009",
    '"Ten,2010',
    "Eleven,2011",
  ];
  const report = await preview(lines.join("\r\n"));
  expect(report.sample.map(({ name }) => name)).toEqual(["One", "Eight", "Eleven"]);
  expect(report.problems.map(({ line, message }) => `${line} ${message}`)).toEqual(
    [/^5 name .* blank/, /^6 year .*1\/2\/03/, /^7 maxPlayers/, /^8 minPlayers .*few/, /^9 .* 6 cells/]
      .concat(/^10 A quote/, /^12 name .* control/, /^13 A quote/)
      .map((pattern) => expect.stringMatching(pattern)),
  );
});

test("totals and years of unclear sign are reported, not guessed at", async () => {
  const report = await preview("name,year\nGo,(2200)\nSenet,3500-\nUr,2600 BC\nTotal,4000");
  expect(report).toMatchObject({ sample: [{ year: -2600 }], problems: [{ line: 2 }, { line: 3 }, { line: 5 }] });
});

test("a bad JSON entry is reported with its line", async () => {
  const report = await preview('[\n{"name": "Go \\" ]"},\n7,\n{name: 1},\n{"Name": 1830}\n]');
  expect(report).toMatchObject({
    sample: [{ name: 'Go " ]' }, { name: "1830" }],
    problems: [{ line: 3 }, { line: 4 }],
  });
});

test("problems past the first thousand are only counted", async () => {
  const report = await preview(`name,year\n${"Go,old\n".repeat(1005)}`);
  expect([report.problems.length, report.problemCount]).toEqual([1000, 1005]);
});

test.each([",", ";", "\t"])("500 columns split by %j are read, and 501 are refused as too many", async (delimiter) => {
  const file = (width) => ["name", "Go"].map((first) => [first, ...Array(width - 1).keys()].join(delimiter)).join("\n");
  expect((await preview(file(500))).created).toBe(1);
  expect(await preview(file(501))).toMatchObject({
    status: 413,
    errors: [{ message: expect.stringContaining("more than 500 columns") }],
  });
});

describe("column mapping", () => {
  const german = "Meine Spiele\nNr;Spiel;Verlag;Year\n1;Mühle;Holz, Stein;1990\n2;Mühle;Holz, Stein;1990\n";

  test("a dry run tells the headers when no name is recognised, and an import refuses", async () => {
    const headers = ["Nr", "Spiel", "Verlag", "Year"];
    expect(await preview(german)).toMatchObject({ status: 200, created: 0, headers, problems: [{ line: 2 }] });
    expect((await preview(german.replace("Year", "Jahr"))).headers).toEqual(headers.with(3, "Jahr"));
    expect((await upload(admin, german)).errors[0].message).toContain('"Spiel", "Verlag"');
  });

  test("chooses a field's column, or none", async () => {
    const report = await preview(german, "map=name%3Dspiel&map=developer%3DVerlag&map=id%3DNr&map=year%3D");
    expect(report.columns).toEqual({ name: "Spiel", developer: "Verlag", id: "Nr" });
    expect(factsOf(report)).toEqual(Array(2).fill(["Mühle", "Holz, Stein", null, null, null, []]));
  });

  test("changes nothing when it repeats what was recognised", async () => {
    const report = await preview(sample("sales.csv"));
    const query = Object.entries(report.columns).map(([field, header]) => `map=${field}%3D${header}`);
    expect(await preview(sample("sales.csv"), query.join("&"))).toEqual(report);
  });

  test.for(["map=name%3DTitel", "map=colour%3DNr", "map=name"])("%s is refused", async (query) => {
    expect(await preview(german, query)).toMatchObject({ status: 400, errors: [{ extensions: { field: "map" } }] });
  });
});
