import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { nodeIdOf } from "../../src/common/id.ts";
import { pluck } from "../support/client.ts";
import { kindsOf, newsOf, openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, postQuest, useHall } from "../support/hall.ts";
import { addGame, copyPlay, logPlay, logWin, ranked, ratingsOf } from "../support/plays.ts";

const hall = useHall();
let admin, gameId;
beforeAll(async () => {
  admin = await hall.admin();
  gameId = await addGame(admin, { name: "Harbour" });
});

const statsOf = async (viewer, { id }, filter = {}) => (await viewer.ok(op.PlayStats, { id, ...filter })).playStats;

describe("results", () => {
  const named = (...results) => results.map((result, index) => ({ name: `Guest ${index}`, ...result }));

  test.each([
    ["places decide", [{ place: 2 }, { place: 1 }, {}], [false, true, false]],
    ["a tie", [{ place: 1, isWinner: true }, { place: 1 }, { place: 3 }], [true, true, false]],
    ["several winners", [{ isWinner: true }, {}, { isWinner: true }], [true, false, true]],
    ["no winner", [{ score: -2.5 }, { score: 0 }], [false, false]],
    [
      "teams",
      [
        { team: "Red", place: 1 },
        { team: "red", place: 1 },
        { team: "Blue", place: 2 },
      ],
      [true, true, false],
    ],
  ])("%s", async (_, given, winners) => {
    const { results } = await logPlay(admin, { gameId, results: named(...given) });
    expect(results).toMatchObject(named(...given));
    expect(results.map(({ isWinner }) => isWinner)).toEqual(winners);
  });

  test("what cannot have happened is refused by name", async () => {
    const outcome = (fields) => admin.outcome(op.LogPlay, { input: { gameId, results: named({}), ...fields } });
    for (const results of [
      [],
      [{}],
      ranked(admin, admin),
      named({ place: 1 }, { place: 2, isWinner: true }),
      named({ team: "Red", place: 1 }, { team: "Red", place: 2 }),
      named(...Array(101).fill({})),
    ])
      expect(await outcome({ results })).toBe("BAD_USER_INPUT results");
    expect(await outcome({ results: named({ place: 0 }) })).toMatch(/^BAD_USER_INPUT/);
    expect(await outcome({ playedAt: hall.in(HOUR) })).toBe("BAD_USER_INPUT playedAt");
    expect((await logPlay(admin, { gameId, playedAt: hall.in(60_000), results: named({}) })).playedAt).toBe(hall.in(0));
    expect(await outcome({ minutes: 0 })).toBe("BAD_USER_INPUT minutes");
    for (const unknown of [{ gameId: "999" }, { sessionId: "999" }, { results: [{ playerId: "999" }] }])
      expect(await outcome(unknown)).toBe("NOT_FOUND");
  });
});

test("the others named are told, and one of them confirms, never the logger, a bot or an outsider", async () => {
  const [ada, bob, outsider] = await hall.players(3);
  const bot = await hall.player(undefined, "BOT");
  const play = await logPlay(ada, { gameId, results: ranked(ada, bob, bot) });
  expect(play).toMatchObject({ playedAt: hall.in(0), isConfirmed: false, viewerCanEdit: true });
  expect(await newsOf(bob)).toEqual([
    `PLAY_LOGGED ${ada.username} logged a play of “Harbour” that you are in. Please check it.`,
  ]);
  expect(await newsOf(ada)).toEqual([]);
  const awaiting = async (player) => pluck(await player.ok(op.Plays, { filter: { viewerCanConfirm: true } }), "id");
  for (const player of [ada, bot, outsider, admin]) {
    expect([(await player.ok(op.GetPlay, play)).viewerCanConfirm, await awaiting(player)]).toEqual([false, []]);
    expect(await player.outcome(op.ConfirmPlay, play)).toBe("FORBIDDEN");
  }
  expect([(await bob.ok(op.GetPlay, play)).viewerCanConfirm, await awaiting(bob)]).toEqual([true, [play.id]]);
  expect(await bob.ok(op.ConfirmPlay, play)).toMatchObject({ isConfirmed: true, viewerCanConfirm: false });
  expect(await awaiting(bob)).toEqual([]);
});

test("an edit of what happened undoes the confirmation, and an edit of the note does not", async () => {
  const [ada, bob] = await hall.players(2);
  const play = await logWin(ada, bob, { gameId, minutes: 30 });
  const edit = (fields) => ({ id: play.id, input: { gameId, results: ranked(ada, bob), ...fields } });
  await newsOf(bob);
  const reordered = edit({ note: "Close", results: ranked(ada, bob).reverse() });
  expect(await ada.ok(op.UpdatePlay, reordered)).toMatchObject({ isConfirmed: true, note: "Close", minutes: 30 });
  expect(await kindsOf(bob)).toEqual([]);
  for (const change of [{ results: ranked(bob, ada) }, { playedAt: hall.in(-DAY) }, { gameId: "1" }]) {
    await ada.ok(op.UpdatePlay, edit({}));
    await bob.ok(op.ConfirmPlay, play);
    await newsOf(bob);
    expect((await ada.ok(op.UpdatePlay, edit(change))).isConfirmed).toBe(false);
    expect(await kindsOf(bob)).toEqual(["PLAY_LOGGED"]);
  }
  expect(await bob.outcome(op.UpdatePlay, edit({}))).toBe("FORBIDDEN");
  expect(await bob.outcome(op.DeletePlay, play)).toBe("FORBIDDEN");
  await admin.ok(op.DeletePlay, play);
  expect(await ada.ok(op.GetPlay, play)).toBeNull();
});

test("disowning a play, or deleting the account, takes the name from a result and leaves the rest", async () => {
  const [ada, bob, carl] = await hall.players(3);
  const [disowned, left] = [await logWin(ada, bob, { gameId }), await logWin(carl, ada, { gameId })];
  expect(await carl.outcome(op.DisownPlay, disowned)).toBe("FORBIDDEN");
  expect(await bob.ok(op.DisownPlay, disowned)).toMatchObject({
    isConfirmed: false,
    results: [{ name: ada.username }, { player: null, name: "Anonymous", place: 2 }],
  });
  expect((await statsOf(bob, bob)).plays).toBe(0);
  await carl.ok(op.DeleteAccount, { password: PASSWORD });
  expect(await ada.ok(op.GetPlay, left)).toMatchObject({
    loggedBy: null,
    results: [{ player: null, name: "Anonymous", isWinner: true }, { name: ada.username }],
  });
});

test("editPlay keeps what it is not given, and so what others have done", async () => {
  const [ada, bob, carl] = await hall.players(3);
  const { id } = await logPlay(ada, { gameId, note: "Close", results: ranked(ada, bob, carl) });
  await carl.ok(op.DisownPlay, { id });
  await admin.ok(op.EditPlay, { id, input: { gameId: "1" } });
  const confirmed = await bob.ok(op.ConfirmPlay, { id });
  const edit = (input) => ada.ok(op.EditPlay, { id, input });
  expect(await edit({ minutes: 45 })).toEqual({ ...confirmed, minutes: 45, viewerCanEdit: true });
  expect(await edit({ note: null })).toMatchObject({ minutes: 45, note: null, isConfirmed: true });
  expect(await edit({ results: ranked(bob, ada) })).toMatchObject({ game: { id: "1" }, isConfirmed: false });
  for (const input of [{ gameId: null }, { results: null }, { results: [] }])
    expect(await ada.outcome(op.EditPlay, { id, input })).toBe(`BAD_USER_INPUT ${Object.keys(input)[0]}`);
  expect(await bob.outcome(op.EditPlay, { id, input: { minutes: 1 } })).toBe("FORBIDDEN");
});

describe("a disowning", () => {
  const anonymous = { name: "Anonymous", place: 2 };

  test("is told to the logger, and is final until the member undoes it", async () => {
    const [ada, bob] = await hall.players(2);
    const { id } = await logWin(ada, bob, { gameId });
    expect((await bob.ok(op.DisownPlay, { id })).viewerHasDisowned).toBe(true);
    expect(await newsOf(ada)).toEqual([
      `PLAY_LOGGED ${bob.username} took their name off a play of “Harbour” that you logged.`,
    ]);
    for (const editor of [ada, admin])
      for (const operation of [op.EditPlay, op.UpdatePlay])
        expect(await editor.outcome(operation, { id, input: { gameId, results: ranked(ada, bob) } })).toBe("CONFLICT");
    expect(pluck(await bob.ok(op.Plays, { filter: { viewerHasDisowned: true } }), "id")).toEqual([id]);
    expect(JSON.parse(await bob.ok("{ myData }")).disownedPlays).toEqual([{ playId: Number(id), position: 1 }]);

    await ada.ok(op.EditPlay, { id, input: { results: [anonymous, ...ranked(ada)] } });
    expect((await ada.ok(op.ReclaimPlay, { id })).results[0].player).toBeNull();
    expect(await bob.ok(op.ReclaimPlay, { id })).toMatchObject({
      viewerHasDisowned: false,
      viewerCanConfirm: true,
      results: [{ player: { id: bob.id }, place: 2 }, { player: { id: ada.id } }],
    });
  });

  test("that is undone gives no one a result that has changed, but lets them be named again", async () => {
    const [ada, bob] = await hall.players(2);
    const { id } = await logWin(ada, bob, { gameId });
    await bob.ok(op.DisownPlay, { id });
    await ada.ok(op.EditPlay, { id, input: { results: [...ranked(ada), { ...anonymous, place: 9 }] } });
    expect((await bob.ok(op.ReclaimPlay, { id })).results[1].player).toBeNull();
    await ada.ok(op.EditPlay, { id, input: { results: ranked(ada, bob) } });
  });

  test("of one's own play is undone by naming oneself", async () => {
    const ada = await hall.player();
    const { id } = await ada.ok(op.DisownPlay, await logPlay(ada, { gameId, results: ranked(ada) }));
    expect((await ada.ok(op.EditPlay, { id, input: { results: ranked(ada) } })).viewerHasDisowned).toBe(false);
    expect([await newsOf(ada), await ada.outcome(op.DisownPlaysLoggedBy, ada)]).toEqual([
      [],
      "BAD_USER_INPUT playerId",
    ]);
  });

  test("of all of one logger's plays leaves those of others, is told once, and can be undone", async () => {
    const [cheat, helper, victim, friend] = await hall.players(4);
    const gameId = await addGame(cheat);
    await logWin(victim, friend, { gameId });
    const honest = (await ratingsOf(victim, gameId))[0];
    const invented = await logPlay(cheat, { gameId, results: ranked(cheat, helper, victim) });
    await copyPlay(hall, await helper.ok(op.ConfirmPlay, invented), 249);
    const playCount = async () => (await hall.runWorkers(), (await statsOf(victim, victim)).plays);

    expect(await victim.ok(op.DisownPlaysLoggedBy, cheat)).toBe(250);
    expect(await playCount()).toBe(1);
    expect(await ratingsOf(victim, gameId)).toEqual([honest, expect.anything()]);
    expect(await victim.ok(op.DisownPlaysLoggedBy, cheat)).toBe(0);
    expect(await newsOf(cheat)).toEqual([
      `PLAY_LOGGED ${victim.username} took their name off 250 plays that you logged.`,
    ]);
    expect(await cheat.outcome(op.EditPlay, { id: invented.id, input: { results: ranked(cheat, victim) } })).toBe(
      "CONFLICT",
    );

    expect(await victim.ok(op.ReclaimPlaysLoggedBy, cheat)).toBe(250);
    expect(await playCount()).toBe(251);
    // The last word holds, although the work of the first was not done yet.
    await victim.ok(op.DisownPlaysLoggedBy, cheat);
    await victim.ok(op.ReclaimPlaysLoggedBy, cheat);
    expect(await playCount()).toBe(251);
  });
});

test("a private session's play is seen and counted only by insiders and those named, also once the session is gone", async () => {
  const [ada, seated, named, outsider] = await hall.players(4);
  const gameId = await addGame(ada);
  const session = await openNight(ada);
  await seated.ok(op.Join, session);
  const input = { gameId, sessionId: session.id };
  const play = await logWin(ada, named, input);
  /** Every way to the play gives the same answer. */
  async function sees(viewer) {
    const ways = [
      Number((await viewer.ok(op.GetPlay, play)) !== null),
      Number((await viewer.ok(`{ node(nodeId: "${nodeIdOf("Play", play.id)}") { nodeId } }`)) !== null),
      (await viewer.ok(op.Plays, { filter: { gameId } })).totalCount,
      (await viewer.ok(op.Plays, { filter: { playerId: ada.id } })).nodes.length,
      (await statsOf(viewer, ada)).plays,
      (await viewer.ok(`{ game(id: ${gameId}) { playsByMonth { plays } } }`)).playsByMonth.length,
    ];
    expect(ways).toEqual(ways.map(() => ways[0]));
    return ways[0] === 1;
  }
  const audience = () => Promise.all([ada, admin, named, seated, outsider].map(sees));
  expect(await audience()).toEqual([true, true, true, true, true]);
  expect(await ratingsOf(outsider, gameId)).toHaveLength(2);

  await ada.ok(op.UpdateSession, { id: session.id, input: { visibility: "PRIVATE" } });
  expect(await audience()).toEqual([true, true, true, true, false]);
  expect(await ratingsOf(outsider, gameId)).toEqual([]);
  expect((await named.ok(op.GetPlay, play)).session).toBeNull();
  const { inviteCode } = await ada.ok(op.InviteCode, session);
  const bySession = async (viewer) => (await viewer.ok(op.Plays, { filter: { sessionId: session.id } })).totalCount;
  expect(await Promise.all([ada, seated, admin, named, outsider].map(bySession))).toEqual([1, 1, 1, 0, 0]);
  const byCode = `{ session(id: ${session.id}, inviteCode: "${inviteCode}") { plays { totalCount } } }`;
  expect([await outsider.ok(byCode), await seated.ok(byCode)].map(({ plays }) => plays.totalCount)).toEqual([0, 1]);
  for (const operation of [op.ConfirmPlay, op.DisownPlay, op.DeletePlay])
    expect(await outsider.send(operation, play)).toEqual(await outsider.send(operation, { id: "9999" }));
  expect(await outsider.outcome(op.LogPlay, { input: { ...input, results: ranked(outsider) } })).toBe("NOT_FOUND");

  await ada.ok(op.DeleteSession, session);
  expect(await audience()).toEqual([true, true, true, false, false]);
  expect(await named.ok(op.DisownPlay, play)).toBeNull();
  expect(await outsider.send(op.ReclaimPlay, play)).toEqual(await outsider.send(op.ReclaimPlay, { id: "9999" }));
  expect((await named.ok(op.ReclaimPlay, play)).id).toBe(play.id);
});

test("statistics follow a play to another game and month, and through a merge of games", async () => {
  const [ada, bob] = await hall.players(2);
  const [second, third] = [await addGame(ada), await addGame(ada)];
  const { id } = await logWin(ada, bob, { gameId, playedAt: "2026-12-10T12:00:00Z" });
  const input = { gameId: second, playedAt: "2026-11-10T12:00:00Z", results: ranked(ada, bob) };
  await ada.ok(op.UpdatePlay, { id, input });
  const counted = (id) => ({ byMonth: [{ month: "2026-11-01", plays: 1 }], mostPlayed: [{ game: { id }, wins: 1 }] });
  expect(await statsOf(bob, ada)).toMatchObject(counted(second));
  await admin.ok(`mutation { mergeGames(keepId: ${third}, dropId: ${second}) { id } }`);
  expect(await statsOf(bob, ada)).toMatchObject(counted(third));
});

test("statistics count the plays with a result of the player, confirmed or not, and filters narrow both them and the list", async () => {
  const [ada, bob] = await hall.players(2);
  const other = await addGame(ada);
  const ids = [
    await logWin(ada, bob, { gameId, playedAt: "2026-12-31T23:00:00Z" }),
    await logPlay(bob, { gameId: other, playedAt: "2027-01-05T20:00:00Z", results: ranked(bob, ada) }),
    await logPlay(ada, { gameId: other, playedAt: "2027-01-09T20:00:00Z", results: ranked(ada) }),
    await logPlay(ada, { gameId, results: ranked(bob) }),
  ].map(({ id }) => id);
  expect(await statsOf(bob, ada)).toEqual({
    plays: 3,
    wins: 2,
    games: 2,
    byMonth: [
      { month: "2026-12-01", plays: 1 },
      { month: "2027-01-01", plays: 2 },
    ],
    mostPlayed: [
      { game: { id: other }, plays: 2, wins: 1 },
      { game: { id: gameId }, plays: 1, wins: 1 },
    ],
  });
  for (const [filter, expected] of [
    [{}, [2, 1, 0]],
    [{ gameId }, [0]],
    [{ from: "2027-01-05T20:00:00Z" }, [2, 1]],
    [{ to: "2027-01-05T20:00:00Z" }, [0]],
  ]) {
    const listed = await bob.ok(op.Plays, { filter: { playerId: ada.id, ...filter } });
    expect(pluck(listed, "id")).toEqual(expected.map((index) => ids[index]));
    expect((await statsOf(bob, ada, filter)).plays).toBe(expected.length);
  }
  expect(pluck(await bob.ok(op.Plays, { filter: { loggedById: bob.id } }), "id")).toEqual([ids[1]]);
  expect(await statsOf(bob, await hall.player())).toEqual({ plays: 0, wins: 0, games: 0, byMonth: [], mostPlayed: [] });
});

test("the CSV has a row for each result, in which text stays text and a negative score a number", async () => {
  const ada = await hall.player();
  const results = [
    { playerId: ada.id, score: -3 },
    { name: "=1+1", isWinner: true },
  ];
  const { id } = await logPlay(ada, { gameId, note: 'A "long",\nnight', results });
  expect(parse(await ada.ok("{ myPlaysCsv }"), { columns: true })).toMatchObject([
    { play: id, "played at": "2027-03-01 12:00", game: "Harbour", score: "-3", won: "no", note: 'A "long",\nnight' },
    { play: id, player: "'=1+1", username: "", won: "yes" },
  ]);
});

test("plays with their games, players and statistics cost as many statements for six as for two", async () => {
  const query = (
    first,
  ) => `{ plays(first: ${first}) { nodes { viewerCanConfirm game { viewerOwns ratings(first: 2) { nodes { rating } } }
    results { name player { playStats { plays } } } } } }`;
  const players = await hall.players(6);
  for (const player of players) await logPlay(player, { gameId: await addGame(player), results: ranked(player) });
  const count = async (first) => (await hall.statements(() => players[0].ok(query(first)))).length;
  await count(1);
  expect(await count(6)).toBe(await count(2));
});

describe("a RECORDED_WIN quest", () => {
  const take = async (taker) => taker.ok(op.Take, await postQuest(admin, { proof: "RECORDED_WIN", gameId }));
  const scoreOf = async (player) => (await player.ok(op.GetProgress, player)).score;

  test("needs a game, and cannot be finished by hand", async () => {
    const input = { regionId: "1", name: "Win", description: "Do it.", proof: "RECORDED_WIN" };
    expect(await admin.outcome(op.PostQuest, { input })).toBe("BAD_USER_INPUT gameId");
    const ada = await hall.player();
    expect(await ada.outcome(op.Finish, (await take(ada)).quest)).toBe("CONFLICT");
  });

  test("is paid once, by a confirmed win of its game after it was taken, and the reward outlasts the play", async () => {
    const [ada, bob] = await hall.players(2);
    await take(ada);
    await logWin(ada, bob, { gameId, playedAt: hall.in(-1) });
    await logWin(ada, bob, { gameId: "1" });
    await logWin(bob, ada, { gameId });
    const play = await logPlay(ada, { gameId, results: ranked(ada, bob) });
    expect(await scoreOf(ada)).toBe(0);
    await Promise.all([1, 2, 3].map(() => bob.ok(op.ConfirmPlay, play)));
    const reward = await scoreOf(ada);
    expect(reward).toBe(500);

    await take(ada);
    hall.advance(HOUR);
    await ada.ok(op.UpdatePlay, { id: play.id, input: { gameId, playedAt: hall.in(0), results: ranked(ada, bob) } });
    await bob.ok(op.ConfirmPlay, play);
    await ada.ok(op.DeletePlay, play);
    expect(await scoreOf(ada)).toBe(reward);
  });
});
