import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { factsOf, namesOf, read, sample } from "./support.ts";

const PLAIN = [
  ["011", "Otto Works", 2011, 3, 6, ["Deduction", "Horror"]],
  ["Café Royale™", "Brûlée Co., Ltd.", 2019, 2, 8, ["Party", "Cards"]],
  ["The €5 Heist", "Otto Works", null, 4, null, ["Party", "Bluffing"]],
];

describe("a file as people save it", () => {
  const clean = sample("plain.csv");
  const split = (delimiter) => clean.replace("Deduction; Horror", '"$&"').replace(/,(?! )/g, delimiter);
  const objects = PLAIN.map(([name, developer, year, minPlayers, maxPlayers, genres]) => {
    return { name, developer, ...(year && { year }), min_players: minPlayers, maxPlayers, genres };
  });
  test.for(
    Object.entries({
      commas: clean,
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
    const report = await read(body);
    expect(report.problems).toEqual([]);
    expect(factsOf(report)).toEqual(PLAIN);
  });

  test.for([
    ["", "no rows"],
    ["[]", "no games"],
    ['[{"name": "Go"},\n{"name": "Sen', "line 2"],
    ['{"name": "Go"}', "no list of games"],
  ])("%j is refused with its cause", async ([body, cause]) => {
    await expect(read(body)).rejects.toMatchObject({ code: "BAD_USER_INPUT", message: expect.stringContaining(cause) });
  });
});

test("a list of names alone keeps its commas", async () => {
  const report = await read("GAME\nWar 40,000\nNull\n");
  expect(report.sample.map(({ name }) => name)).toEqual(["War 40,000", "Null"]);
});

test("the longest real entries fit", async () => {
  const game = { name: "n".repeat(130), developer: "d".repeat(180), genres: [..."abcdefghij"] };
  expect((await read(JSON.stringify([game]))).sample).toMatchObject([game]);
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
  const report = await read(lines.join("\r\n"));
  expect(report.sample.map(({ name }) => name)).toEqual(["One", "Eight", "Nine", "Eleven"]);
  expect(report.problems.map(({ line, message }) => `${line} ${message}`)).toEqual(
    [/^5 name .* blank/, /^6 year .*1\/2\/03/, /^7 maxPlayers/, /^8 minPlayers .*few/, /^9 .* 6 cells/]
      .concat(/^10 A quote/, /^13 A quote/)
      .map((pattern) => expect.stringMatching(pattern)),
  );
});

test("totals and years of unclear sign are reported, not guessed at", async () => {
  const report = await read("name,year\nGo,(2200)\nSenet,3500-\nUr,2600 BC\nTotal,4000");
  expect(report).toMatchObject({ sample: [{ year: -2600 }], problems: [{ line: 2 }, { line: 3 }, { line: 5 }] });
});

test("a bad JSON entry is reported with its line", async () => {
  const report = await read('[\n{"name": "Go \\" ]"},\n7,\n{name: 1},\n{"Name": 1830}\n]');
  expect(report).toMatchObject({
    sample: [{ name: 'Go " ]' }, { name: "1830" }],
    problems: [{ line: 3 }, { line: 4 }],
  });
});

test("problems past the first thousand are only counted", async () => {
  const report = await read(`name,year\n${"Go,old\n".repeat(1005)}`);
  expect([report.problems.length, report.problemCount]).toEqual([1000, 1005]);
});

test.each([",", ";", "\t"])("500 columns split by %j are read, and 501 are refused as too many", async (delimiter) => {
  const file = (width) => ["name", "Go"].map((first) => [first, ...Array(width - 1).keys()].join(delimiter)).join("\n");
  expect((await read(file(500))).games).toBe(1);
  await expect(read(file(501))).rejects.toThrow("more than 500 columns");
});

describe("encodings", () => {
  test.for([
    ["windows-1252", "Café International\nOrléans"],
    ["windows-1251", "Тихая гавань\nМельницы и рынки\nГонка камешков"],
    ["cp932", "しずかな港のゲーム\nふうしゃと市場の物語\nこいしのきょうそう"],
  ])("%s is detected, with a warning", async ([encoding, names]) => {
    const report = await read(iconv.encode(`name\n${names}`, encoding));
    expect(namesOf(report)).toEqual(names.split("\n"));
    expect(report).toMatchObject({ encoding, warnings: [expect.stringContaining("choose its encoding")] });
  });

  test.for([
    ["windows-1252", "Règne"],
    ["windows-1250", "Wsiąść do Pociągu"],
    ["windows-1250", "Věž"],
    ["windows-1251", "Манчкин"],
    ["windows-1254", "Kızma"],
  ])("%s in a list of English names is a question, which shows %s each way", async ([encoding, name]) => {
    const file = iconv.encode(`name\n${"The Castles of the North\nTicket to the Moon\n".repeat(20)}${name}`, encoding);
    expect((await read(file)).encodingChoices).toContainEqual({ encoding, names: [name] });
    expect(await read(file, { encoding })).toMatchObject({ encodingChoices: [], sample: [{}, {}, { name }] });
  });

  test.for(["utf-8", "windows-1252"])("%s is told by one letter at the end of a long file", async (encoding) => {
    const file = iconv.encode(`name,notes\nGo,${"x".repeat(300_000)}\nCafé`, encoding);
    expect(namesOf(await read(file))).toEqual(["Go", "Café"]);
  });

  test("one that is named is used, and an unknown one is refused", async () => {
    const report = await read(iconv.encode("name\nŁowcy", "windows-1250"), { encoding: "Windows-1250" });
    expect(report).toMatchObject({ sample: [{ name: "Łowcy" }], warnings: [] });
    await expect(read("name", { encoding: "klingon" })).rejects.toMatchObject({ details: { field: "encoding" } });
  });

  test.for([
    ["Windows-1250 named for UTF-8", Buffer.from("name\nCafé\nRōnin"), "windows-1250"],
    ["Windows-1252 named for Polish", iconv.encode("name\nPociąg\nWieża", "cp1250"), "windows-1252"],
    ["Windows-1252 named for a Mac's", iconv.encode("name\nOrléans\nMühle", "macintosh"), "windows-1252"],
    ["UTF-8 named for Windows-1252", Buffer.from("name\nCafé\nMühle", "latin1"), "utf-8"],
    ["Windows-1252 named for Cyrillic", iconv.encode("name\nГавань\nМельница", "cp1251"), "windows-1252"],
  ])("rows that %s has garbled are not taken", async ([, file, encoding]) => {
    const garbled = { message: expect.stringContaining("likely cause is the file's encoding") };
    expect(await read(file, { encoding })).toMatchObject({ games: 0, problems: [garbled, garbled] });
  });

  test("text that was garbled before it was saved is taken, with a warning", async () => {
    expect(await read("name\nA â€“ B")).toMatchObject({
      games: 1,
      warnings: [expect.stringContaining("wrong encoding")],
    });
  });

  test("names that only look odd are taken, and stray control characters are dropped", async () => {
    const report = await read("na\x01me,genre\nSÃO Þórð,A\x7f\0\0B\n\x1b[32mSKÅ®\x1b[0m\nKeep™\x99\nTwo\vLines\n\x1a");
    expect(report).toMatchObject({ problems: [], sample: [{ genres: ["AB"] }, {}, {}, {}] });
    expect(namesOf(report)).toEqual(["SÃO Þórð", "SKÅ®", "Keep™", "Two Lines"]);
  });
});
