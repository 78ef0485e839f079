import { beforeAll, describe, expect, test } from "vitest";
import { identityKey, searchKey } from "../../src/common/fold.ts";
import { pluck, tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, useHall } from "../support/hall.ts";

const hall = useHall();
let ada, bob;
beforeAll(async () => {
  [ada, bob] = await hall.players(2);
});

test("a community starts with twenty genres, folded as the server folds them", async () => {
  const genres = await hall.db.genre.findMany();
  expect(genres).toHaveLength(20);
  for (const genre of genres)
    expect(genre).toMatchObject({ nameKey: identityKey(genre.name), nameSearch: searchKey(genre.name) });
});

test("genres are shared whatever their case, also when they are added at once", async () => {
  const created = await ada.ok(op.CreateGame, game({ genres: ["rpg", "Deck Builder", "deck builder", " RPG "] }));
  expect(created.genres).toEqual([{ name: "Deck Builder" }, { name: "RPG" }]);
  await Promise.all(
    [["Zen", "Yarn"], ["Yarn", "Zen"], ["Zen"]].map((genres) => ada.ok(op.CreateGame, game({ genres }))),
  );
  expect(pluck(await ada.ok(op.Genres, { search: "zen" }), "name")).toEqual(["Zen"]);
});

test("the same name, developer and year is one game", async () => {
  const doom = { name: "Doom", developer: "id Software", year: 1993 };
  const outcomes = await Promise.all(
    [doom, { ...doom, name: " DOOM™" }].map((fields) => ada.outcome(op.CreateGame, game(fields))),
  );
  expect(tally(outcomes)).toEqual({ OK: 1, "CONFLICT name": 1 });
  const { id } = await ada.ok(op.CreateGame, game({ ...doom, year: null }));
  expect(await ada.outcome(op.CreateGame, game({ ...doom, year: undefined }))).toBe("CONFLICT name");
  expect(await ada.outcome(op.UpdateGame, { id, input: { year: 1993, genres: ["Horror"] } })).toBe("CONFLICT name");
  expect((await ada.ok(op.GetGame, { id })).genres).toEqual([{ name: "Strategy" }]);
});

test.each([
  ["name", { name: " " }],
  ["developer", { developer: "x".repeat(251) }],

  ["genres", { genres: ["Party", ""] }],
  ["genres", { genres: [null] }],
  ["minPlayers", { minPlayers: 0 }],
  ["maxPlayers", { minPlayers: 3, maxPlayers: 2 }],
  ["year", { year: 2 ** 40 }],
])("a bad %s is refused: %j", async (field, fields) => {
  expect(await ada.outcome(op.CreateGame, game(fields))).toBe(`BAD_USER_INPUT ${field}`);
});

test("a name that folds to many times its length is still stored", async () => {
  expect(await ada.outcome(op.CreateGame, game({ name: "\ufdfa".repeat(250), genres: ["\ufdfa".repeat(60)] }))).toBe(
    "OK",
  );
});

test("the creator or an admin changes a game; omitted fields stay and null clears", async () => {
  const created = await ada.ok(op.CreateGame, game({ year: 2000, minPlayers: 2 }));
  const { id } = created;
  expect(await bob.outcome(op.UpdateGame, { id, input: { year: 1 } })).toBe("FORBIDDEN");
  expect(await bob.outcome(op.DeleteGame, { id })).toBe("FORBIDDEN");
  expect(await ada.outcome(op.UpdateGame, { id, input: { name: null } })).toBe("BAD_USER_INPUT name");
  expect(await ada.outcome(op.UpdateGame, { id, input: { maxPlayers: 1 } })).toBe("BAD_USER_INPUT maxPlayers");
  expect(await ada.ok(op.UpdateGame, { id, input: { year: null, developer: null, genres: ["Party"] } })).toEqual({
    ...created,
    developer: null,
    year: null,
    genres: [{ name: "Party" }],
  });
  expect(await (await hall.admin()).ok(op.DeleteGame, { id })).toBe(id);
});

test("a game with sessions cannot be deleted", async () => {
  expect(await ada.outcome(op.DeleteGame, (await openSession(ada)).game)).toBe("CONFLICT");
});

test.each(["999999", "0", "-1", "1.0", "abc", "", "\0", "99999999999999999999"])("the id %j is unknown", async (id) => {
  expect(await ada.ok(op.GetGame, { id })).toBeNull();
  expect(await ada.outcome(op.DeleteGame, { id })).toBe("NOT_FOUND");
  expect((await ada.ok(op.Games, { filter: { ids: [id] } })).nodes).toEqual([]);
});

describe("filters", () => {
  const [witcher, pokemon, zelda, juice, hindi] = [
    "The Witcher® 3",
    "Pokémon",
    "ゼルダの伝説",
    "100% Orange Juice",
    "किताब",
  ];
  let ids;
  beforeAll(async () => {
    const games = [
      { name: witcher, developer: "CD Projekt", genres: ["RPG"], minPlayers: 1, maxPlayers: 1 },
      { name: pokemon, genres: ["RPG", "Adventure"], minPlayers: 1, maxPlayers: 4 },
      { name: zelda, genres: ["Adventure"] },
      { name: juice, minPlayers: 3 },
      { name: hindi, developer: "Łódź Games" },
    ];
    ids = await Promise.all(games.map(async (fields) => (await ada.ok(op.CreateGame, game(fields))).id));
  });

  test.each([
    [{ name: "witcher3" }, [witcher]],
    [{ name: "POKE MON" }, [pokemon]],
    [{ name: "É" }, [juice, pokemon, witcher]],
    [{ name: "伝説" }, [zelda]],
    [{ name: "ゼルダ" }, [zelda]],
    [{ name: "ｾﾞﾙﾀﾞ" }, [zelda]],
    [{ name: "セルタ" }, []],
    [{ name: "किता" }, [hindi]],
    [{ name: "कतब" }, []],
    [{ name: "100%" }, [juice]],
    [{ name: "%" }, []],
    [{ name: "_" }, []],
    [{ name: "' OR 1=1 --" }, []],
    [{ developer: "lodz" }, [hindi]],
    [{ genres: ["rpg", "ADVENTURE"] }, [pokemon, witcher, zelda]],
    [{ genres: ["rpg"], name: "mon" }, [pokemon]],
    [{ players: 4 }, [juice, pokemon]],
    [{ name: " ", genres: [], developer: null }, [juice, pokemon, witcher, hindi, zelda]],
  ])("%j", async (filter, names) => {
    const page = await ada.ok(op.Games, { filter: { ...filter, ids } });
    expect([pluck(page, "name"), page.totalCount]).toEqual([names, names.length]);
  });

  test("searches that differ in their values share a statement, and each gets its own answer", async () => {
    const searches = [
      [{ name: "mon", genres: ["RPG"], players: 4, ids }, [pokemon]],
      [{ name: "mon", genres: ["RPG"], players: 5, ids }, []],
      [{ name: "mon", genres: ["RPG"], players: 4, ids: ids.slice(2) }, []],
      [{ name: "mon", genres: ['"{RPG}", \\', "null"], players: 4, ids }, []],
      [{ name: "witch", genres: ["Party", "rpg"], players: 1, ids }, [witcher]],
      [{ name: "100", genres: ["Strategy"], players: 9, ids }, [juice]],
    ];
    const query = `query (${searches.map((_, n) => `$f${n}: GameFilter`)}) {
      ${searches.map((_, n) => `s${n}: games(filter: $f${n}) { totalCount nodes { name } }`)} }`;
    const variables = Object.fromEntries(searches.map(([filter], n) => [`f${n}`, filter]));
    const statements = await hall.statements(async () => {
      const { data } = await ada.send(query, variables);
      expect(Object.values(data).map((page) => [pluck(page, "name"), page.totalCount])).toEqual(
        searches.map(([, names]) => [names, names.length]),
      );
    });
    expect(
      statements.filter(({ text }) => text.includes('from "games"')).map(({ text }) => /count\(/.test(text)),
    ).toEqual([false, true]);
  });

  test.each([
    ["name", 32, 1],
    ["name", 33, 2],
    ["★★★", 3, 3],
  ])("searches like %s1: %i take %i statements", async (text, count, expected) => {
    const fields = Array.from(
      { length: count },
      (_, n) => `s${n}: games(filter: { name: "${text}${n}" }) { nodes { id } }`,
    );
    const statements = await hall.statements(() => ada.ok(`{ ${fields} }`));
    expect(statements.filter(({ text }) => text.includes('from "games"'))).toHaveLength(expected);
  });

  test("a search of three characters reads the trigram index", async () => {
    await hall.db.$executeRaw`
      INSERT INTO games ("genreIds", identity, name, "nameSearch", "createdAt") SELECT ARRAY[1], n, md5(n::text), md5(n::text), now() FROM generate_series(1, 20000) n`;
    await hall.db.$executeRaw`VACUUM (ANALYZE) games`;
    for (const name of ["wit", "ゼルダ"]) {
      const { text, values } = (
        await hall.statements(() => ada.ok(`{ games(filter: { name: "${name}" }) { nodes { id } } }`))
      ).at(-1);
      expect(JSON.stringify(await hall.db.$queryRawUnsafe(`EXPLAIN ${text}`, ...values)), name).toContain(
        "games_nameSearch_genreIds_idx",
      );
    }
  });
});
