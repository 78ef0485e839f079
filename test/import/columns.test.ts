import { describe, expect, test } from "vitest";
import { factsOf, namesOf, read, sample } from "./support.ts";

describe("headers", () => {
  test.for([
    "Game;Designer;Published Year;Player.min;Player.max;Category",
    "BOARD GAME;Designers;Year (BGG);Players (min);Players (max);Categories",
    "game_title;Studio;Date Released;Min # of Players;Maximum no. of players;Genre(s)",
    "Titre;Auteur;Année de sortie;Nb joueurs min;Nombre de joueurs maximum;Catégorie",
    "Jeu de société;Éditeur;Année sortie;Joueurs mini;Joueurs maxi;Type de jeu",
    "Bezeichnung;Hersteller;Jahr;Spieler (von);Spieler (bis);Spielart",
    "Spiel;Verlag;Erscheinungsjahr;Min. Spieler;Spielerzahl max;Kategorie",
    "Título;Desarrollador;Año de publicación;Mín. jugadores;Número máximo de jugadores;Género",
  ])("%s fills every field", async (header) => {
    const report = await read(`${header}\nMühle;Holz;1990;2;4;Abstract`);
    expect(factsOf(report)).toEqual([["Mühle", "Holz", 1990, 2, 4, ["Abstract"]]]);
    expect(report).toMatchObject({ unreadHeaders: [], warnings: [] });
  });

  test("the best one that has values is taken, and the others are listed", async () => {
    const report = await read(
      "Name,Year,Release date,Developer,Designer,Price\nGo,N/A,,,,5\nUr,0,1990-05-01,,Woolley,6",
    );
    expect(report.columns).toEqual({ name: "Name", year: "Release date", developer: "Designer" });
    expect(report.unreadHeaders).toEqual(["Year", "Developer", "Price"]);
  });

  test("a column that gives no values is warned of, whether it was recognised or mapped", async () => {
    const { warnings } = await read("Name,Year,Maker\nGo,,?", { map: ["developer=Maker"] });
    expect(warnings).toEqual(['The column "Maker" gave no values.', 'The column "Year" gave no values.']);
  });

  test.for([
    ["Name,Year,Release date\nA,,2001\nB,,2002\nC,2003,2003", { year: "Release date" }],
    ["Name,Spiel\nMüller,Mühle", { name: "Spiel" }],
    ["Game,Players (best),Players (box)\nGo,4,3-4", { players: "Players (box)" }],
  ])("of the rivals in %j, the right one is taken", async ([file, columns]) => {
    expect((await read(file)).columns).toMatchObject(columns);
  });

  test.for([
    "Board games\n\nName\nGo",
    "Jeux\nNom\nGo",
    "Game\nTitle\nGo",
    "Games\nGo",
    "|Game|Year|\n|---|---|\n|Go|1990|",
  ])("%j has one game", async (file) =>
    expect(await read(file)).toMatchObject({ rows: 1, sample: [{ name: "Go" }], warnings: [] }),
  );

  test("a title is not taken for the header of a table whose own is unknown", async () => {
    expect((await read("Board Games,,\nPeli,Hylly,Kunto\nGo,A,hyvä")).headers).toEqual(["Peli", "Hylly", "Kunto"]);
  });

  test("may take two rows", async () => {
    expect(await read("Game,Players,\n,Min,Max\nGo,3,4")).toMatchObject({
      rows: 1,
      sample: [{ minPlayers: 3, maxPlayers: 4 }],
    });
  });

  test.for([
    ["Go,1995\nGame,2000\nUr,1", "rows above it were not read"],
    ["Game,Year,,Game,Year\nGo,1995,,Ur,2000", "side by side"],
  ])("%j is warned of games that may have been passed over", async ([file, warning]) => {
    expect((await read(file)).warnings).toEqual([expect.stringContaining(warning)]);
  });

  test("one that is only a near spelling costs no row", async () => {
    const report = await read("Title,Published,Max Player Count\nGo,Yes,lots");
    expect(report).toMatchObject({ games: 1, warnings: [2, 3].map((at) => expect.stringContaining(`column ${at}`)) });
  });
});

describe("cells", () => {
  test.for([
    ["2-4", 2, 4],
    ["2 – 6", 2, 6],
    ["2", 2, 2],
    ["2.0", 2, 2],
    ["3+", 3, null],
    ["2-8+", 2, null],
    ["1 to 5 players", 1, 5],
    ["de 2 à 4 joueurs", 2, 4],
    ["2 bis 4", 2, 4],
    ["up to 6", null, 6],
    ["2, 4 or 6", 2, 6],
    ["3-4 (6 with the expansion)", 3, 4],
    ["4-Feb", 2, 4],
    ["02. Apr", 2, 4],
    ["02-avr", 2, 4],
    ["4/2/2023", 2, 4],
    ["ab 2", 2, null],
    ["à partir de 2", 2, null],
    ["2 et +", 2, null],
    ["2 - 4 Pers.", 2, 4],
    ["Duo", 2, 2],
    ["0", null, null],
    ["?", null, null],
  ])("%s players are %s to %s", async ([cell, minPlayers, maxPlayers]) => {
    const report = await read(`Name\tPlayers\nGo\t${cell}\nUr\t2-4`);
    expect(report).toMatchObject({ sample: [{ minPlayers, maxPlayers }, {}], warnings: [] });
  });

  test("a column of players that has no range gives maximums", async () => {
    const { sample } = await read("game;number_of_players\nMasks;15\nDuel;2\nOdd;");
    expect(sample.map(({ minPlayers, maxPlayers }) => [minPlayers, maxPlayers])).toEqual([
      [null, 15],
      [null, 2],
      [null, null],
    ]);
  });

  test("players that cannot be read stay unknown, with a warning", async () => {
    const report = await read("Name,Players\nGo,many\nUr,4-2\nSenet,250000");
    expect(report).toMatchObject({ games: 3, warnings: [expect.stringContaining("on line 2 and 2 more")] });
    expect(report.sample.map(({ minPlayers }) => minPlayers)).toEqual([null, null, null]);
  });

  test("a bound's own column comes before the range, and may be left unread", async () => {
    const file = "Name,Players,Max players\nGo,2-4,6\nUr,2-4,\nSenet,,10+";
    const counts = async (options?) => factsOf(await read(file, options)).map((facts) => facts.slice(3, 5).join("-"));
    expect(await counts()).toEqual(["2-6", "2-4", "-"]);
    expect(await counts({ map: ["minPlayers="] })).toEqual(["-6", "-4", "-"]);
  });

  test.for([
    [`"['A', 'B']"`, ["A", "B"]],
    [`"[""A's"", 'B\\'s\\xa0C']"`, ["A's", "B's C"]],
    ['"A\tB"', ["A", "B"]],
    [`"[{'id': '1', 'description': 'A'}, {'id': '2', 'description': 'B'}]"`, ["A", "B"]],
    ['"[A, B]"', ["A", "B"]],
    ["[]", []],
    ["[A]", ["[A]"]],
  ])("the list %s is %j", async ([cell, items]) => {
    const [game] = (await read(`Name,Developers,Genres\nGo,${cell},${cell}`)).sample;
    expect(game).toMatchObject({ developer: items.join(", ") || null, genres: items });
  });

  test("a repeat fills the gaps of the row that it repeats", async () => {
    const report = await read("Name,Year,Players\nGo,1995,\nGo,1995,3-4");
    expect(report).toMatchObject({ merged: 1, sample: [{ minPlayers: 3, maxPlayers: 4 }] });
  });

  test("a long list of designers is shortened at a name, with a warning", async () => {
    const report = await read(`Name;Designers\nGo;${Array(40).fill("Somebody").join(", ")}`);
    expect(report.sample[0].developer).toBe(Array(25).fill("Somebody").join(", "));
    expect(report.warnings).toEqual([expect.stringContaining("only its start")]);
  });
});

describe("a file with no header", () => {
  test("is a list of names, commas and all", async () => {
    expect(namesOf(await read("Go\nWar 40,000\nTitle\nGo", { header: false }))).toEqual(["Go", "War 40,000", "Title"]);
  });

  test.for([",", ";", "\t"])("has its columns mapped by number, when split by %j", async (separator) => {
    const file = "1990|Go|2-4\n\n|Ur\n2001|Senet|2".replaceAll("|", separator);
    const report = await read(file, { header: false, map: ["name=2", "year=1", "players=3"] });
    expect(factsOf(report)).toEqual([
      ["Go", null, 1990, 2, 4, []],
      ["Ur", null, null, null, null, []],
      ["Senet", null, 2001, 2, 2, []],
    ]);
  });
});

describe("a mapping", () => {
  const finnish = "Pelini\nNr;Peli;Tekijä;Year\n1;Mylly;Puu, Kivi;1990\n2;Mylly;Puu, Kivi;1990\n";

  test("is offered the headers, whether or not any is recognised", async () => {
    const headers = ["Nr", "Peli", "Tekijä", "Year"];
    expect(await read(finnish)).toMatchObject({ games: 0, headers, problems: [{ line: 2 }] });
    expect((await read(finnish.replace("Year", "Vuosi"))).headers).toEqual(headers.with(3, "Vuosi"));
  });

  test("chooses a field's column by header or number, or none", async () => {
    const report = await read(finnish, { map: ["name=peli", "developer=3", "id=Nr", "year="] });
    expect(report.columns).toEqual({ name: "Peli", developer: "Tekijä", id: "Nr" });
    expect(factsOf(report)).toEqual(Array(2).fill(["Mylly", "Puu, Kivi", null, null, null, []]));
  });

  test("changes nothing when it repeats what was recognised", async () => {
    const report = await read(sample("sales.csv"));
    const map = Object.entries(report.columns).map((pair) => pair.join("="));
    expect(await read(sample("sales.csv"), { map })).toEqual(report);
  });

  test.for(["name=Nimi", "name=5", "colour=Nr", "name"])("of %s is refused", async (entry) => {
    await expect(read(finnish, { map: [entry] })).rejects.toMatchObject({ details: { field: "map" } });
  });
});

test.for([
  "Nome do Jogo;Autor;Ano;Nº de jogadores;Gênero;Duração",
  "Titolo;Autore;Anno;Numero di giocatori;Genere;Durata",
  "Spel;Ontwerper;Jaar;Aantal spelers;Categorie;Speelduur",
  "Tytuł;Wydawca;Rok wydania;Liczba graczy;Gatunek;Czas gry",
])("the headers %s are read", async (headers) => {
  const game = {
    name: "Go",
    developer: "Ann",
    year: 2019,
    minPlayers: 2,
    maxPlayers: 4,
    genres: ["Party"],
    minutes: 45,
  };
  expect((await read(`${headers}\nGo;Ann;2019;2-4;Party;45`)).sample).toEqual([game]);
});

test.for([
  ["45", 45],
  ["30–45 min.", 45],
  ["30 min - 1 h", 60],
  ["1h30", 90],
  ["1,5 Std", 90],
  ["1-2 hours", 120],
  ["1:15", 75],
  ["~90+", 90],
  ["0", undefined],
  ["all night", undefined],
] as const)("the playing time %s is %s minutes", async ([cell, minutes]) => {
  expect((await read(`Name\tPlaying time\nGo\t${cell}`)).sample.map((game) => game.minutes)).toEqual([minutes]);
});

test("a header's unit counts", async () => {
  const report = await read("Name,Play time (hrs),Weight (kg),Expansion\nGo,1.5,1.2,Seafarers");
  expect(report).toMatchObject({
    sample: [{ minutes: 90 }],
    unreadHeaders: ["Weight (kg)"],
    warnings: [expect.stringContaining("column 4")],
  });
});

test("the time that someone has spent in a video game is no playing time", async () => {
  expect(await read("Name,Platform,Playtime\nOrbit Miner,PC,120")).toMatchObject({
    unreadHeaders: ["Platform", "Playtime"],
  });
});

test.for([
  ["objectname,itemtype\nGo,expansion", true],
  ["objectname,itemtype\nGo,standalone", undefined],
  ["Game,Expansion\nGo,yes", true],
  ["Game,Expansion\nGo,The Big Expansion", undefined],
  ['{"games": [{"name": "Go", "bggId": 1, "bggYear": 0, "isExpansion": 1, "isBaseGame": 0}]}', true],
  ['{"games": [{"name": "Go", "bggId": 1, "bggYear": 0, "isExpansion": 1, "isBaseGame": 1}]}', undefined],
] as const)("%j marks an expansion: %s", async ([file, isExpansion]) => {
  expect((await read(file)).sample.map((game) => game.isExpansion)).toEqual([isExpansion]);
});

test.for(["First,\nSecond,31\nThird,18.5", "First,\nSecond,Ann\nThird,Bo"])(
  "the refusal of %j quotes its first row",
  async (file) => {
    expect((await read(file)).problems[0].message).toMatch(/^[^"]*"First"/);
  },
);
