import { beforeAll, describe, expect, test, vi } from "vitest";
import { upload } from "../import/support.ts";
import { Client, pluck } from "../support/client.ts";
import { openSeries } from "../support/club.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { postQuest, useHall } from "../support/hall.ts";
import { addGame, copyPlay, logWin, ratingsOf } from "../support/plays.ts";

const hall = useHall();
let admin, ada, bob;
beforeAll(async () => {
  [admin, ada, bob] = [await hall.admin(), ...(await hall.players(2))];
});

const namesOf = async (filter) => pluck(await ada.ok(op.Games, { filter, orderBy: "NATURAL" }), "name");

describe("search", () => {
  beforeAll(async () => {
    const crowns = ["IV", "10", "2", "14"].map((number) => `Ember Crown ${number}`);
    for (const name of [
      "Lanterns of the Deep",
      "Foxes & Ferries",
      "Salt and Sail",
      "Warband 40,000",
      "Miller’s Vineyard",
      "Öl: 100%",
      ...crowns,
    ])
      await addGame(ada, { name });
  });

  test.each([
    ["lanterns deep", ["Lanterns of the Deep"]],
    ["DEEP lant", ["Lanterns of the Deep"]],
    ["ember crown 4", ["Ember Crown IV"]],
    ["crown ii", ["Ember Crown 2"]],
    ["foxes and ferries", ["Foxes & Ferries"]],
    ["foxes an", ["Foxes & Ferries"]],
    ["warband 40000", ["Warband 40,000"]],
    ["salt & sail", ["Salt and Sail"]],
    ["millers vi", ["Miller’s Vineyard"]],
    ["ol 100%", ["Öl: 100%"]],
    ["ember", ["Ember Crown 2", "Ember Crown 10", "Ember Crown 14", "Ember Crown IV"]],
    ["the ember crown 2", ["Ember Crown 2"]],
    ["the lanterns of deep game", ["Lanterns of the Deep"]],
    ["settlers of salt and sail", ["Salt and Sail"]],
    ["foxes and feries", ["Foxes & Ferries"]],
    ["vineyadr", ["Miller’s Vineyard"]],
    ["lamterns", ["Lanterns of the Deep"]],
    ["ember crown 3", []],
    ["lanterns foxes", []],
    ["%", []],
  ])("%s", async (search, names) => expect(await namesOf({ search })).toEqual(names));

  test("pages through what it forgave, and forgives nothing at the end of what it found", async () => {
    const pageAfterFirst = async (search, first) => {
      const { endCursor: after } = (await ada.ok(op.Games, { filter: { search }, first })).pageInfo;
      return (await ada.ok(op.Games, { filter: { search }, after })).nodes;
    };
    expect(await pageAfterFirst("embre", 1)).toHaveLength(3);
    await addGame(ada, { name: "Sale" });
    await addGame(ada, { name: "Salz" });
    expect(await pageAfterFirst("sale", 1)).toEqual([]);
  });

  test("follows a game's new name, and has a limit", async () => {
    await ada.ok(op.UpdateGame, { id: await addGame(ada), input: { name: "Tide & Time III" } });
    expect(await namesOf({ search: "3 and tide" })).toEqual(["Tide & Time III"]);
    expect(await ada.outcome(op.Games, { filter: { search: "a ".repeat(31) } })).toBe("BAD_USER_INPUT search");
  });
});

test("a game needs only a name, and is filtered by what is known of it", async () => {
  const { id } = await ada.ok(op.CreateGame, { input: { name: "Bare" } });
  await addGame(ada, { name: "Quick", minutes: 20, weight: 1.5 });
  await addGame(ada, { name: "Slow", minutes: 120, weight: 3.5, isExpansion: true });
  expect(await ada.ok(op.GameInFull, { id })).toMatchObject({
    developer: null,
    genres: [],
    minutes: null,
    isExpansion: false,
  });
  expect(await namesOf({ maxMinutes: 20 })).toEqual(["Quick"]);
  expect(await namesOf({ maxWeight: 3.5, isExpansion: false })).toEqual(["Quick"]);
  expect(await namesOf({ isExpansion: true })).toEqual(["Slow"]);
  expect(await ada.outcome(op.UpdateGame, { id, input: { weight: 5.1 } })).toBe("BAD_USER_INPUT weight");
});

test("look-alikes are the games that may be the same, and not remakes, sequels or expansions", async () => {
  const id = await addGame(ada, { name: "Reed Banks", year: 2019 });
  const alike = ["The Reed Bank", "Reedbancs", "Reed Banks (2nd edition)"];
  for (const name of [...alike, "Reed Banks II", "Reed Banks: Herons"]) await addGame(ada, { name });
  await addGame(ada, { name: "Reed Banks", year: 1979 });
  expect(pluck({ nodes: (await ada.ok(op.GameInFull, { id })).lookAlikes }, "name")).toEqual(alike);
  await upload(admin, "name,bggid\nReed Twin,1\nReed Twin,2");
  expect(await namesOf({ name: "reed", hasLookAlikes: false })).toEqual([
    "Reed Banks: Herons",
    "Reed Banks II",
    "Reed Twin",
    "Reed Twin",
  ]);
  expect(await namesOf({ name: "reed", hasLookAlikes: true })).toHaveLength(5);
});

describe("merging games", () => {
  test("moves everything that points at the dropped one", async () => {
    const [keepId, gameId] = [await addGame(ada), await addGame(ada)];
    await ada.ok(op.SetShelf, { id: keepId, wants: true });
    for (const player of [ada, bob]) await player.ok(op.SetShelf, { id: gameId, owns: true });
    await openSeries(ada, 1, { gameId });
    await postQuest(ada, { gameId, proof: "RECORDED_WIN" });
    await ada.ok(op.CreatePoll, { input: { title: "What?", options: [{ gameId }] } });
    for (const id of [keepId, gameId]) await logWin(ada, bob, { gameId: id, expansionIds: [id, gameId] });
    await hall.runWorkers();

    expect(await ada.outcome(op.MergeGames, { keepId, dropId: gameId })).toBe("FORBIDDEN");
    expect(await admin.outcome(op.MergeGames, { keepId, dropId: keepId })).toBe("BAD_USER_INPUT dropId");
    expect(await admin.outcome(op.MergeGames, { keepId, dropId: "1" })).toBe("CONFLICT");
    await admin.ok(op.MergeGames, { keepId, dropId: gameId });
    expect(await ada.ok(op.GetGame, { id: gameId })).toMatchObject({ id: keepId });
    expect(await ada.outcome(op.DeleteGame, { id: gameId })).toBe("NOT_FOUND");
    expect(await ratingsOf(ada, keepId)).toMatchObject([{ ratedPlays: 2 }, { ratedPlays: 2 }]);
    expect(await ada.ok(op.SetShelf, { id: keepId })).toMatchObject({ viewerOwns: true, viewerWants: true });

    // A new table that points at games fails here until the merge moves it. Only a built-in game has matches, and pictures have their own test.
    const tables = await hall.db.$queryRaw`
      SELECT conrelid::regclass::text AS name FROM pg_constraint WHERE confrelid = 'games'::regclass`;
    const counts = {};
    for (const { name } of tables)
      counts[name] = (await hall.db.$queryRawUnsafe(`SELECT 1 AS one FROM ${name} WHERE "gameId" = ${keepId}`)).length;
    expect(counts).toEqual({
      game_aliases: 4,
      matches: 0,
      pictures: 0,
      play_expansions: 2,
      plays: 2,
      poll_options: 1,
      quests: 1,
      ratings: 2,
      series: 1,
      sessions: 1,
      shelf_items: 2,
      tables: 0,
      tournaments: 0,
      league_games: 0,
    });
  });

  test("fills in the kept game, in steps that no number of plays makes longer, and a form may still name the dropped one", async () => {
    const keepId = await addGame(ada, { name: "Kept", year: 2019, genres: ["Party"] });
    await upload(admin, "name,bggid,year,playing time,genre\nDropped,77,2020,45,Cards");
    const [{ id: dropId }] = (await ada.ok(op.Games, { filter: { name: "dropped" } })).nodes;
    await copyPlay(hall, await logWin(ada, bob, { gameId: dropId }), 249);
    const statements = await hall.statements(() =>
      admin.with({ "idempotency-key": "merge" }).ok(op.MergeGames, { keepId, dropId }),
    );
    expect(statements.filter(({ text }) => text === "COMMIT").length).toBeGreaterThan(3);
    expect(await ada.ok(op.GameInFull, { id: dropId })).toMatchObject({
      id: keepId,
      name: "Kept",
      year: 2019,
      minutes: 45,
      bggId: 77,
      genres: [{ name: "Cards" }, { name: "Party" }],
    });
    expect(await ratingsOf(ada, keepId)).toMatchObject([{ ratedPlays: 250 }, { ratedPlays: 250 }]);
    expect(await logWin(ada, bob, { gameId: dropId })).toMatchObject({ game: { id: keepId } });
  });

  test("makes one option of two in a poll, and pays a quest whose win was logged under the duplicate", async () => {
    const [keepId, dropId, carl] = [await addGame(ada), await addGame(ada), await hall.player()];
    const poll = await ada.ok(op.CreatePoll, {
      input: { title: "Which?", options: [{ gameId: keepId }, { gameId: dropId }] },
    });
    const options = async () => (await ada.ok(`{ poll(id: ${poll.id}) { options { id votes { answer } } } }`)).options;
    const [kept, dropped] = await options();
    for (const [player, { id }, answer] of [
      [ada, kept, "YES"],
      [ada, dropped, "NO"],
      [bob, dropped, "MAYBE"],
    ])
      await player.ok(`mutation { vote(optionId: ${id}, answer: ${answer}) { id } }`);
    await carl.ok(op.Take, await postQuest(ada, { gameId: keepId, proof: "RECORDED_WIN" }));
    await logWin(carl, bob, { gameId: dropId });

    await admin.ok(op.MergeGames, { keepId, dropId });
    expect(await options()).toEqual([{ id: kept.id, votes: [{ answer: "YES" }, { answer: "MAYBE" }] }]);
    expect((await carl.ok(op.GetProgress, carl)).score).toBe(500);
  });

  test("importing the duplicate again finds the game that was kept", async () => {
    const keepId = await addGame(ada, { name: "Moon Market" });
    const file = "Name,Year\nMondmarkt,2019";
    await upload(bob, file, "into=shelf");
    const [{ id: dropId }] = (await ada.ok(op.Games, { filter: { search: "mondmarkt" } })).nodes;
    await admin.ok(op.MergeGames, { keepId, dropId });
    const carl = await hall.player();
    for (const list of [file, "Name,Publisher\nMondmarkt,Gull Press"])
      expect(await upload(carl, list, "into=shelf")).toMatchObject({ known: 1 });
    expect(await namesOf({ ownerId: carl.id })).toEqual(["Moon Market"]);
  });
});

test("genres are renamed, merged and deleted by admins, and every server sees it", async () => {
  const reader = postgresUrl ? new Client(await hall.twin(), ada.token) : ada;
  const ids = [
    await addGame(ada, { genres: ["Co-op", "Party"] }),
    await addGame(ada, { genres: ["Coop game", "Co-op"] }),
  ];
  const genresOf = async (id) => (await reader.ok(`{ game(id: ${id}) { genres { id name } } }`)).genres;
  const expectGenres = (...names) =>
    vi.waitFor(async () =>
      expect((await Promise.all(ids.map(genresOf))).map((genres) => genres.map(({ name }) => name).sort())).toEqual(
        names,
      ),
    );
  const genres = Object.fromEntries(
    (await Promise.all(ids.map(genresOf))).flat().map(({ id, name }) => [name, { id }]),
  );

  expect(await ada.outcome(op.RenameGenre, { ...genres.Party, name: "Mine" })).toBe("FORBIDDEN");
  expect(await ada.outcome(op.DeleteGenre, genres.Party)).toBe("FORBIDDEN");
  await admin.ok(op.RenameGenre, { ...genres["Co-op"], name: "Together" });
  await expectGenres(["Party", "Together"], ["Coop game", "Together"]);
  expect(await admin.ok(op.RenameGenre, { ...genres["Coop game"], name: "together" })).toEqual({
    ...genres["Co-op"],
    name: "Together",
  });
  await expectGenres(["Party", "Together"], ["Together"]);
  await admin.ok(op.DeleteGenre, genres["Co-op"]);
  await expectGenres(["Party"], []);
  expect(await admin.outcome(op.DeleteGenre, genres["Co-op"])).toBe("NOT_FOUND");
});
