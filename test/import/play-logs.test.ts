import { describe, expect, test } from "vitest";
import { importedGame } from "../../src/import/imported-games.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";
import { addGame, logPlay } from "../support/plays.ts";
import { playsOf, readLog, upload, workbook } from "./support.ts";

const DUEL = "2024-03-14T12:00 Kite Hill: ME 41 *, Otto 38";
const TRIO = "2024-03-21T12:00 Salt Road: ME, Otto *, Pia *";
const linesOf = async (file, options?) => {
  const { lines, problems } = await readLog(file, options);
  expect(problems).toEqual([]);
  return lines;
};

describe("a log gives the same plays with", () => {
  test.for(
    Object.entries({
      "the players in one cell": `Date,Game,Players,Winner
        2024-03-14,Kite Hill,"Wren (41), Otto (38)",Wren
        2024-03-21,Salt Road,"Wren, Otto, Pia","Otto, Pia"`,
      "lists of players and scores": `Game;When;Who played;Scores;Won by
        Kite Hill;14.03.2024;Me/Otto;41-38;me
        Salt Road;21.03.2024;Me & Otto and Pia;;Otto & Pia`,
      "scores by name": `Datum,Spiel,Spieler,Punkte,Gewinner
        14. März 2024,Kite Hill,Wren + Otto,Otto: 38; Wren: 41,Wren
        21. März 2024,Salt Road,Wren + Otto + Pia,,Otto + Pia`,
      "a row for each player": `Date,Game,Player,Score,Won
        3/14/2024,Kite Hill,Wren,41,TRUE
        3/14/2024,Kite Hill,Otto,38,FALSE
        3/21/2024,Salt Road,Wren,,0
        3/21/2024,Salt Road,Otto,,1
        3/21/2024,Salt Road,Pia,,x`,
      "rows that are sorted by player": `Name,Game,Date,Points,Result
        Wren,Kite Hill,2024-03-14,41,Win
        Wren,Salt Road,2024-03-21,,Loss
        Otto,Kite Hill,2024-03-14,38,L
        Otto,Salt Road,2024-03-21,,W
        Pia,Salt Road,2024-03-21,,won`,
      "merged cells": `Data,Jogo,Jogador,Pontos,Vencedor
        14/03/24,Kite Hill,Wren,41,Wren
        ,,Otto,38,
        21/03/24,Salt Road,Wren,,"Otto, Pia"
        ,,Otto,,
        ,,Pia,,`,
      "numbered columns": `Date,Game,Players,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Winner
        "March 14, 2024",Kite Hill,2,Wren,41,Otto,38,,,Wren
        "Thu, 21 Mar 2024",Salt Road,3,Wren,,Otto,,Pia,,"Otto, Pia"`,
      "numbered columns with wins": `play ID,game name,date,player 1 username,player 1 name,player 1 score,player 1 win,player 2 name,player 2 score,player 2 win,player 3 name,player 3 win
        1,Kite Hill,2024-03-14,wren7,W.,41,1,Otto,38,0,,
        2,Salt Road,2024-03-21,wren7,W.,,0,Otto,,1,Pia,1`,
      "a plain score after each player": `Date,Game,P1,Score,P2,Score,P3,Score,Winner
        45365,Kite Hill,Wren,41,Otto,38,,,Wren
        45372,Salt Road,Wren,,Otto,,Pia,,Otto/Pia`,
      "a column for each person": `Date,Game,Wren,Otto,Pia,Rating,Winner
        20240314,Kite Hill,41,38,,7,Wren
        20240321,Salt Road,x,x,x,9,"Otto, Pia"`,
      "only the opponents": `Date,Game,Opponents,Score,Winner
        2024-03-14,Kite Hill,Otto,41/38,Me
        2024-03-21,Salt Road,"Otto, Pia",,"Otto, Pia"`,
    }),
  )("%s", async ([, file]) => expect(await linesOf(file)).toEqual([DUEL, TRIO]));

  test("a workbook's own dates and times", async () => {
    const file = await workbook({
      Shelf: [["Title"], ["Kite Hill"]],
      Log: [
        ["Date", "Game", "Players", "Winner"],
        [new Date("2024-03-14T19:30:00Z"), "Kite Hill", "Wren (41), Otto (38)", "Wren"],
      ],
    });
    expect(await linesOf(file)).toEqual([DUEL.replace("12:00", "19:30")]);
  });

  test("columns that the user maps", async () => {
    const file = "Päivä,Peli,Pelaajat,Voittaja\n2024-03-14,Kite Hill,Wren (41); Otto (38),Wren";
    expect(await readLog(file)).toMatchObject({
      headers: ["Päivä", "Peli", "Pelaajat", "Voittaja"],
      problems: [{ line: 1 }],
    });
    expect(await linesOf(file, { map: ["date=1", "game=Peli", "players=Pelaajat", "winner=4"] })).toEqual([DUEL]);
  });
});

test.for([
  ["Player,Place\nWren,2nd\n2024-03-14,Go,Otto,1st", ["ME #2, Otto #1 *"]],
  ["Winner,2nd place,3rd place\nPia,Wren,Otto", ["Pia #1 *, ME #2, Otto #3"]],
  ["Player,Score\nWren,1.250\n2024-03-14\u00a0,go,Otto,3.5-\n,,Pia,1E+03", ["ME 1250, Otto, Pia 1000"]],
  ["Game #,Player,Place\n1,Wren,1\n2024-03-14,Go,1,Ulf,2\n2024-03-14,Go,2,Pia,1", ["ME #1 *, Ulf #2", "Pia #1 *"]],
  ["Table,Player\nA,Wren\n2024-03-14,Go,B,Pia", ["ME", "Pia"]],
  ["Wren,Otto,Winner,Margin\n50,40,Wren,10", ["ME 50 *, Otto 40"]],
  ["Wren,Otto,Pia\nW,L,no\n2024-03-14,Go,L,W,", ["ME *, Otto", "ME, Otto *"]],
  ["Player 1,Player 2,Winner\nOtto,Wren,1\n2024-03-14,Go,Otto,Wren,Player 2", ["Otto *, ME", "Otto, ME *"]],
  ["Team 1,Team 2,Winner\nWren & Otto,Pia,Team 2", ["ME [Team 1], Otto [Team 1], Pia [Team 2] *"]],
  ["Players,Winner,2nd\nWren/Otto/Pia,Pia,Otto", ["Otto #2, ME, Pia #1 *"]],
  ["Winner,Loser\nPia,Otto", ["Pia *, Otto"]],
  ["Score,Won\n12,yes", ["ME 12 *"]],
  ["Players,Winner\nWren/Otto,Everyone\n2024-03-14,Go,Wren/Otto,The game", ["ME *, Otto *", "ME, Otto"]],
  [
    "Player,Team,Winner\nWren,Red,Red\n2024-03-14,Go,Otto,Red,Red\n2024-03-14,Go,Pia,Blue,Red",
    ["ME [Red] *, Otto [Red] *, Pia [Blue]"],
  ],
  ['Player,Score\n"Berg, Otto",3\n2024-03-14,Go,Wren,4\n2024-03-14,Go,Pia,5', ["Berg, Otto 3, ME 4, Pia 5"]],
  ["Player\nWren\n2024-03-14,Go,Otto\n2024-03-14,Go,Wren\n2024-03-14,Go,Pia", ["ME, Otto", "ME, Pia"]],
  ["Players,Winner\nOtto Berg; Pia Lund,Pia", ["Otto Berg, Pia Lund *"]],
  ["Plays\n3\n2024-03-14,Go,0", ["ME", "ME", "ME"]],
] as const)("results are read from %j", async ([rest, results]) => {
  const lines = await linesOf(`Date,Game,${rest.replace("\n", "\n2024-03-14,Go,")}`);
  expect(lines.map((line) => line.split(": ")[1])).toEqual(results);
});

test.for([
  ["2024-03-14 7:05 pm", "2024-03-14T19:05"],
  ["2024-03-14T19:30:00+02:00", "2024-03-14T17:30"],
  ["45365.8125", "2024-03-14T19:30"],
  ["2024/3/14", "2024-03-14T12:00"],
  ["mar. 14 mai 2024 19h30", "2024-05-14T19:30"],
  ["14 marca 2024", "2024-03-14T12:00"],
  ["14-Mar-99", "1999-03-14T12:00"],
  ["4.3.2024", "2024-03-04T12:00"],
])("the date %s is %s", async ([date, instant]) =>
  expect(await linesOf(`Date,Game\n${date},Go`)).toEqual([`${instant} Go: ME`]),
);

test("what a log holds is kept, or named as left out", async () => {
  const { plays, warnings, problems, unreadHeaders } =
    await readLog(`Date,Time,Game,Expansions,Place,Players,Winner,Duration,Notes,Fun
    2024-03-14,19:30,Kite Hill,Kite Hill: Gales; Kite Hill: Dusk,Attic,"Wren (many), Otto",Ulf,1h15,Close one,9
    ,,Go,,,"Wren, Otto",,ages,,
    31/02/2024,,Go,,,,,,,
    soon,,Go,,,,,,,`);
  expect(plays[0]).toMatchObject({
    playedAt: new Date("2024-03-14T19:30Z"),
    location: "Attic",
    minutes: 75,
    note: "Close one",
  });
  expect([plays[0].expansions.length, plays[1].day.name, unreadHeaders]).toEqual([2, "2024-03-14", ["Fun"]]);
  expect(warnings).toEqual([
    'A winner is not among the play\'s players, and is left out, on line 2 ("Ulf").',
    'A score is no number or sum, and is left out, on line 2 ("many").',
    "A play has no date, and was given that of the play above it, on line 3.",
    'A length cannot be read, and is left out, on line 3 ("ages").',
  ]);
  expect(problems.map(({ line }) => line)).toEqual([4, 5]);
});

test("hours, a ditto mark and short names of expansions are read as they are meant", async () => {
  const { plays } = await readLog(
    "Date,Game #,Game,Length (hours),Expansions\n2024-03-14,1,Go,1.5,Base game\n^,2,^,2,Winds",
  );
  expect(plays).toMatchObject([
    { gameName: "Go", minutes: 90, expansions: [] },
    { gameName: "Go", minutes: 120 },
  ]);
  expect(plays[1].expansions).toEqual([importedGame({ name: "Go: Winds" }).identity]);
  expect(await readLog("Date,Game\n24-02-05,Go\n23-02-14,Go")).toMatchObject({ unclearDate: "24-02-05" });
  expect(await linesOf("Date,Game\n24-02-05,Go", { dateOrder: "yearFirst" })).toEqual(["2024-02-05T12:00 Go: ME"]);
});

test("a row of totals is no player", async () => {
  const { lines, problems } = await readLog("Date,Game,Player,Score\n2024-03-14,Go,Wren,3\n,,Otto,4\nTotal,,,7");
  expect([lines, problems.length]).toEqual([["2024-03-14T12:00 Go: ME 3, Otto 4"], 1]);
});

describe("through the server", () => {
  const hall = useHall();

  test("dates that can be read in two ways are stored only once the user says which", async () => {
    const [ada, file] = [await hall.player(), "Date,Game\n03/04/2024,Reed Bank"];
    expect(await upload(ada, file, "into=plays&dryRun=true")).toMatchObject({ unclearDate: "03/04/2024" });
    expect(await upload(ada, file, "into=plays")).toMatchObject({
      status: 400,
      errors: [{ extensions: { field: "dateOrder" } }],
    });
    await upload(ada, file, "into=plays&dateOrder=monthFirst");
    expect(await playsOf(ada)).toMatchObject([{ playedAt: "2024-03-04T12:00:00.000Z" }]);
  });

  test("a log that has grown adds only its new plays, also after a game was renamed", async () => {
    const ada = await hall.player();
    const id = await addGame(ada, { name: "Fern Gate" });
    const log = (count) => `Date,Game,Players\n${"2024-03-14,Fern Gate,Me/Otto\n".repeat(count)}`;
    expect(await upload(ada, log(2), "into=plays")).toMatchObject({ created: 2, gamesCreated: 0 });
    expect(await upload(ada, log(3), "into=plays")).toMatchObject({ created: 1, known: 2, repeats: 0 });
    await ada.ok(op.UpdateGame, { id, input: { name: "Farntor" } });
    expect(await upload(ada, log(3), "into=plays")).toMatchObject({ created: 0, gamesCreated: 0 });
  });

  test("a rematch is another play wherever its row stands, and a correction is warned of", async () => {
    const ada = await hall.player();
    const log = (...winners) =>
      `Date,Game,Players,Winner${winners.map((name) => `\n2024-03-14,Yak,Me/Sam/Ulf,${name}`).join("")}`;
    await upload(ada, log("Me"), "into=plays");
    expect(await upload(ada, log("Sam", "Me"), "into=plays")).toMatchObject({ created: 1, warnings: [] });
    expect(await upload(ada, log("Ulf"), "into=plays")).toMatchObject({
      created: 1,
      warnings: [expect.stringContaining("count twice")],
    });
    expect((await playsOf(ada)).map(({ results }) => results.findIndex(({ isWinner }) => isWinner))).toEqual([0, 1, 2]);
  });

  test("the download of a member's plays imports again to the same plays", async () => {
    const [ada, bob] = await hall.players(2);
    await hall.db.player.update({ where: { id: Number(ada.id) }, data: { timeZone: "Asia/Tokyo" } });
    const [old, remake] = [
      await addGame(ada, { name: "=Dune", year: 1979 }),
      await addGame(ada, { name: "=Dune", year: 2019 }),
    ];
    const expansionIds = [await addGame(ada, { name: "Sand; Spice, and more" }), await addGame(ada, { name: "Worms" })];
    const results = [
      { playerId: ada.id, score: -1.5, place: 1, team: "Red" },
      { name: "Berg, Otto", score: 1250, place: 1, team: "Red" },
      { name: "Anonymous", place: 2 },
      { name: "Anonymous", place: 3 },
    ];
    const details = { note: "- Two\nlines", location: "@home", minutes: 50, expansionIds };
    await logPlay(ada, { gameId: remake, playedAt: "2026-01-05T15:00:00Z", results, ...details });
    for (const isWinner of [true, false])
      await logPlay(ada, { gameId: old, playedAt: "2026-01-06T02:30:00Z", results: [{ playerId: ada.id, isWinner }] });
    await logPlay(bob, {
      gameId: "1",
      playedAt: "2026-01-07T02:30:00Z",
      results: [{ playerId: bob.id }, { playerId: ada.id }],
    });
    const file = await ada.ok("{ myPlaysCsv }");
    expect(await upload(ada, file, "into=plays")).toMatchObject({
      created: 0,
      known: 4,
      gamesCreated: 0,
      problems: [],
    });

    const contents = async () => (await playsOf(ada)).map(({ id: _id, sharesDetails: _shares, ...play }) => play);
    const before = await contents();
    for (const play of await playsOf(ada)) await ada.ok(op.DeletePlay, play);
    expect(await upload(ada, file, "into=plays")).toMatchObject({
      format: "Guildhall plays",
      created: 3,
      gamesCreated: 0,
    });
    expect(await contents()).toEqual(before);
  });
});
