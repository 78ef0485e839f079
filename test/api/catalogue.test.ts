import { beforeAll, describe, expect, test, vi } from "vitest";
import { upload } from "../import/support.ts";
import { Client, pluck } from "../support/client.ts";
import { openSeries } from "../support/club.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { postQuest, useHall } from "../support/hall.ts";
import { addGame, logWin, ratingsOf } from "../support/plays.ts";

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
    ["lanterns foxes", []],
    ["%", []],
  ])("%s", async (search, names) => expect(await namesOf({ search })).toEqual(names));

  test("follows a game's new name, and has a limit", async () => {
    await ada.ok(op.UpdateGame, { id: await addGame(ada), input: { name: "Tide & Time III" } });
    expect(await namesOf({ search: "3 and tide" })).toEqual(["Tide & Time III"]);
    expect(await ada.outcome(op.Games, { filter: { search: "a ".repeat(31) } })).toBe("BAD_USER_INPUT search");
  });
});

describe("merging games", () => {
  test("moves everything that points at the dropped one", async () => {
    const [keepId, gameId] = [await addGame(ada), await addGame(ada)];
    await ada.ok(op.SetShelf, { id: keepId, wants: true });
    for (const player of [ada, bob]) await player.ok(op.SetShelf, { id: gameId, owns: true });
    await openSeries(ada, 1, { gameId });
    await postQuest(ada, { gameId, proof: "RECORDED_WIN" });
    await ada.ok(op.CreatePoll, { input: { title: "What?", options: [{ gameId }] } });
    for (const id of [keepId, gameId]) await logWin(ada, bob, { gameId: id });
    await hall.runWorkers();

    expect(await ada.outcome(op.MergeGames, { keepId, dropId: gameId })).toBe("FORBIDDEN");
    expect(await admin.outcome(op.MergeGames, { keepId, dropId: keepId })).toBe("BAD_USER_INPUT dropId");
    expect(await admin.outcome(op.MergeGames, { keepId, dropId: "1" })).toBe("CONFLICT");
    await admin.ok(op.MergeGames, { keepId, dropId: gameId });
    expect(await ada.ok(op.GetGame, { id: gameId })).toBeNull();
    expect(await ratingsOf(ada, keepId)).toMatchObject([{ ratedPlays: 2 }, { ratedPlays: 2 }]);
    expect(await ada.ok(op.SetShelf, { id: keepId })).toMatchObject({ viewerOwns: true, viewerWants: true });

    // A new table that points at games fails here until the merge moves it. Only a built-in game has matches.
    const tables = await hall.db.$queryRaw`
      SELECT conrelid::regclass::text AS name FROM pg_constraint WHERE confrelid = 'games'::regclass`;
    const counts = {};
    for (const { name } of tables)
      counts[name] = (await hall.db.$queryRawUnsafe(`SELECT 1 AS one FROM ${name} WHERE "gameId" = ${keepId}`)).length;
    expect(counts).toEqual({
      game_aliases: 1,
      matches: 0,
      plays: 2,
      poll_options: 1,
      quests: 1,
      ratings: 2,
      series: 1,
      sessions: 1,
      shelf_items: 2,
    });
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
    expect(await upload(carl, file, "into=shelf")).toMatchObject({ created: 0, shelved: 1 });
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
