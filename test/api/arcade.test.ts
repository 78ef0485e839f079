import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { MAX_TURNS } from "../../src/domain/arcade/turns.ts";
import { builtInGameId, winAdventure, winMaze } from "../support/arcade.ts";
import { pluck, tally } from "../support/client.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, postQuest, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const MAZE = readFileSync("src/engines/maze/built-in.maze", "utf8");
const WORLD = readFileSync("src/engines/adventure/world.yaml", "utf8");

const hall = useHall();
let admin;
beforeAll(async () => (admin = await hall.admin()));

const wait = (player, { id, turn }) => player.ok(op.MoveInMaze, { id, turn });

describe("a match", () => {
  test.each([
    ["maze", op.StartMaze, winMaze],
    ["adventure", op.StartAdventure, winAdventure],
  ])("a bot wins the %s, and every turn replays as it was played", async (_, start, win) => {
    const ada = await hall.player();
    const history = await win(ada, await ada.ok(start));
    expect(history.at(-1)).toMatchObject({ status: "FINISHED", winners: [{ id: ada.id }], finishedAt: hall.in(0) });
    for (const { id, turn, view } of history) expect(await admin.ok(op.ViewAt, { id, turn })).toEqual({ view });
    for (const turn of [-1, history.length]) {
      expect(await ada.outcome(op.ViewAt, { id: history[0].id, turn })).toBe("BAD_USER_INPUT turn");
    }
  });

  test("a long one replays across checkpoints, and its late moves run the same SQL as its first", async () => {
    const ada = await hall.player();
    const history = [await ada.ok(op.StartMaze)];
    const play = async () => history.push(await wait(ada, history.at(-1)));
    const first = await hall.statements(play);
    while (history.length < 105) await play();
    expect((await hall.statements(play)).map(({ text }) => text).sort()).toEqual(first.map(({ text }) => text).sort());
    for (const { id, turn, view } of history.slice(98)) expect(await ada.ok(op.ViewAt, { id, turn })).toEqual({ view });
  });

  test("of moves sent at once, one counts", async () => {
    const ada = await hall.player();
    const { id } = await ada.ok(op.StartMaze);
    const outcomes = await Promise.all(Array.from({ length: 10 }, () => ada.outcome(op.MoveInMaze, { id, turn: 0 })));
    expect(tally(outcomes)).toEqual({ OK: 1, STALE_MOVE: 9 });
    expect(await hall.db.move.count({ where: { matchId: Number(id) } })).toBe(1);
  });

  test("a refused move costs no turn", async () => {
    const [ada, bob] = await hall.players(2);
    const match = await ada.ok(op.StartMaze);
    const adventure = await ada.ok(op.StartAdventure);
    const { errors } = await ada.send(op.MoveInMaze, { ...match, move: "CLIMB" });
    expect(errors).toMatchObject([{ message: expect.stringMatching(/ladder/), extensions: { code: "ILLEGAL_MOVE" } }]);
    expect(await ada.outcome(op.Choose, { ...adventure, key: "fly\0" })).toBe("ILLEGAL_MOVE");
    expect(await ada.outcome(op.MoveInMaze, { ...match, turn: 1 })).toBe("STALE_MOVE");
    expect(await ada.outcome(op.MoveInMaze, adventure)).toBe("CONFLICT");
    expect(await ada.outcome(op.MoveInMaze, { id: "x", turn: 0 })).toBe("NOT_FOUND");
    for (const other of [bob, admin]) expect(await other.outcome(op.MoveInMaze, match)).toBe("FORBIDDEN");
    expect(await bob.ok(op.Match, match)).toEqual(match);
  });

  test("it goes on after a restart, and on another server", async () => {
    const ada = await hall.player();
    const match = await wait(ada, await ada.ok(op.StartMaze));
    await hall.restart();
    expect(await ada.ok(op.Match, match)).toEqual(match);
    if (postgresUrl) Object.assign(ada, { server: await hall.twin() });
    expect(await wait(ada, match)).toMatchObject({ turn: 2 });
    expect(await ada.ok(op.Games, { filter: { isBuiltIn: true, name: "maze" } })).toMatchObject({ totalCount: 1 });
  });

  test("it is abandoned by its player or an admin, and watchers follow it to the end", async () => {
    const [ada, bob] = await hall.players(2);
    const match = await ada.ok(op.StartMaze);
    const stream = connect(bob).subscribe(op.MatchChanged, match);
    expect(await stream.value()).toEqual({ turn: 0, status: "RUNNING" });
    const moved = await wait(ada, match);
    expect(await stream.value()).toEqual({ turn: 1, status: "RUNNING" });
    expect(await bob.outcome(op.AbandonMatch, match)).toBe("FORBIDDEN");
    expect(await ada.ok(op.AbandonMatch, match)).toMatchObject({ status: "ABANDONED", winners: [] });
    expect(await stream.value()).toEqual({ turn: 1, status: "ABANDONED" });
    await stream.ended();
    expect(await ada.outcome(op.MoveInMaze, moved)).toBe("CONFLICT");
    expect(await admin.outcome(op.AbandonMatch, match)).toBe("CONFLICT");
  });

  test("turns and running matches have limits", async () => {
    const ada = await hall.player();
    const outcomes = await Promise.all(Array.from({ length: 23 }, () => ada.outcome(op.StartMaze)));
    expect(tally(outcomes)).toEqual({ OK: 20, CONFLICT: 3 });
    const [id] = pluck(await ada.ok(op.Matches, { filter: { playerId: ada.id } }), "id");
    await hall.db.match.update({ where: { id: Number(id) }, data: { turn: MAX_TURNS - 1 } });
    expect(await wait(ada, { id, turn: MAX_TURNS - 1 })).toMatchObject({ status: "FINISHED", winners: [] });
    expect(await ada.outcome(op.StartMaze)).toBe("OK");
    const count = async (filter) => (await ada.ok(op.Matches, { filter: { playerId: ada.id, ...filter } })).totalCount;
    expect([
      await count({ status: "FINISHED" }),
      await count({ gameId: await builtInGameId(ada, "ADVENTURE") }),
    ]).toEqual([1, 0]);
  });

  test("under other rules it can be seen and abandoned, but neither continued nor replayed", async () => {
    const ada = await hall.player();
    const match = await wait(ada, await ada.ok(op.StartMaze));
    await hall.db.match.update({ where: { id: Number(match.id) }, data: { rulesVersion: 0 } });
    expect(await ada.outcome(op.MoveInMaze, match)).toBe("CONFLICT");
    expect(await ada.outcome(op.ViewAt, { ...match, turn: 0 })).toBe("CONFLICT");
    expect(await ada.ok(op.AbandonMatch, match)).toMatchObject({ view: match.view });
  });

  test("a private session hides it, also once the session is deleted", async () => {
    const [owner, member, stranger] = await hall.players(3);
    const session = await openSession(owner);
    expect(await stranger.outcome(op.StartMaze, { sessionId: session.id })).toBe("FORBIDDEN");
    await member.ok(op.Join, session);
    const match = await member.ok(op.StartMaze, { sessionId: session.id });
    const inSession = `{ session(id: "${session.id}") { matches { nodes { id } } } }`;
    expect(pluck((await stranger.ok(inSession)).matches, "id")).toEqual([match.id]);
    const stream = connect(stranger).subscribe(op.MatchChanged, match);
    await stream.value();
    const sees = async (viewer) => [
      (await viewer.ok(op.Match, match)) !== null,
      (await viewer.ok(op.Matches, { filter: { playerId: member.id } })).totalCount === 1,
    ];

    await owner.ok(op.UpdateSession, { id: session.id, input: { visibility: "PRIVATE" } });
    expect(await stream.value()).toBeNull();
    expect([await sees(owner), await sees(stranger)]).toEqual([
      [true, true],
      [false, false],
    ]);
    expect(await stranger.outcome(op.MoveInMaze, match)).toBe("NOT_FOUND");
    expect(await stranger.outcome(op.StartMaze, { sessionId: session.id })).toBe("NOT_FOUND");

    await owner.ok(op.DeleteSession, session);
    expect([await sees(member), await sees(admin), await sees(stranger)]).toEqual([
      [true, true],
      [true, true],
      [false, false],
    ]);
  });
});

describe("a MATCH_WIN quest", () => {
  async function takeQuestFor(engine) {
    const player = await hall.player();
    const quest = await postQuest(admin, { proof: "MATCH_WIN", gameId: await builtInGameId(admin, engine) });
    const take = async () => {
      hall.advance(1);
      await player.ok(op.Take, quest);
    };
    return { player, quest, take, score: async () => (await player.ok("{ me { score } }")).score };
  }

  test("is settled by a win and by nothing else, once", async () => {
    const { player, quest, take, score } = await takeQuestFor("ADVENTURE");
    await take();
    expect(await player.outcome(op.Finish, quest)).toBe("CONFLICT");
    for (const match of [await player.ok(op.StartAdventure), await player.ok(op.StartAdventure)]) {
      await winAdventure(player, match);
      expect(await score()).toBe(500);
    }
  });

  test("is not settled by an earlier match, an upload or another game", async () => {
    const { player, take, score } = await takeQuestFor("ADVENTURE");
    const earlier = await player.ok(op.StartAdventure);
    await take();
    const { id: scenarioId } = await player.ok(op.CreateScenario, { engine: "ADVENTURE", source: WORLD });
    const histories = [
      await winAdventure(player, earlier),
      await winAdventure(player, await player.ok(op.StartAdventure, { scenarioId })),
      await winMaze(player, await player.ok(op.StartMaze)),
    ];
    expect(histories.map((history) => history.at(-1).winners.length)).toEqual([1, 1, 1]);
    expect(await score()).toBe(0);
  });
});

describe("a scenario", () => {
  test("an upload is anyone's to play, and its author's to read and delete; its matches go on", async () => {
    const [ada, bob] = await hall.players(2);
    const source = `\uFEFF${MAZE.replaceAll("\n", "\r\n")}`;
    const scenario = await ada.ok(op.CreateScenario, { source });
    expect(scenario.source).toBe(source);
    const [builtIn, upload] = (await bob.ok(op.Scenarios, { engine: "MAZE" })).nodes;
    expect([builtIn, upload]).toMatchObject([
      { isBuiltIn: true, source: null, author: null },
      { id: scenario.id, source: null, viewerCanDelete: false, author: { id: ada.id } },
    ]);
    expect(await bob.outcome(op.StartAdventure, { scenarioId: scenario.id })).toBe("NOT_FOUND");
    const match = await bob.ok(op.StartMaze, { scenarioId: scenario.id });
    expect(await bob.outcome(op.DeleteScenario, scenario)).toBe("FORBIDDEN");
    await ada.ok(op.DeleteScenario, scenario);
    expect(await wait(bob, match)).toMatchObject({ turn: 1, scenario: null });
    expect(await bob.outcome(op.StartMaze, { scenarioId: scenario.id })).toBe("NOT_FOUND");
    expect(await admin.outcome(op.DeleteScenario, builtIn)).toBe("CONFLICT");
    expect(await admin.outcome(op.DeleteGame, match.game)).toBe("CONFLICT");
  });

  test("a broken or huge one is refused, with the line", async () => {
    const lines = MAZE.split("\n");
    const { errors } = await admin.send(op.CreateScenario, {
      source: lines.with(2, lines[2].replace("#", "?")).join("\n"),
    });
    expect(errors).toMatchObject([
      {
        message: expect.stringMatching(/line 3: .*\?/),
        extensions: { code: "BAD_USER_INPUT", field: "source", line: 3 },
      },
    ]);
    for (const source of [MAZE + "\n".repeat(100_000), `${MAZE}\0`]) {
      expect(await admin.outcome(op.CreateScenario, { source })).toBe("BAD_USER_INPUT source");
    }
  });

  test("a release with a changed one leaves running matches on the old", async () => {
    const ada = await hall.player();
    const match = await ada.ok(op.StartMaze);
    await hall.db.scenario.update({ where: { id: Number(match.scenario.id) }, data: { source: `${MAZE}\n` } });
    await hall.restart();
    expect((await ada.ok(op.StartMaze)).scenario.id).not.toBe(match.scenario.id);
    expect(await wait(ada, match)).toMatchObject({ scenario: match.scenario });
  });

  test("a deleted account takes its matches and uploads along, and spares others' matches", async () => {
    const [ada, bob] = await hall.players(2);
    const { id: scenarioId } = await ada.ok(op.CreateScenario, { source: MAZE });
    const [own, other] = [await ada.ok(op.StartMaze, { scenarioId }), await bob.ok(op.StartMaze, { scenarioId })];
    await ada.ok(op.DeleteAccount, { password: PASSWORD });
    expect(await bob.ok(op.Match, own)).toBeNull();
    expect(await wait(bob, other)).toMatchObject({ turn: 1, scenario: null });
  });
});
