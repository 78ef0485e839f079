import { readFileSync } from "node:fs";
import { range } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/common/clock.ts";
import { Client } from "../support/client.ts";
import { idsOf, newsOf, openNight, openSeries } from "../support/club.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";
import { addGame, ratingsOf } from "../support/plays.ts";
import { connect } from "../support/socket.ts";

const hall = useHall();

/** Enters members who have a seat, and then walk-ins, who are named by numbers. */
async function setUp({ members = 0, walkIns = 0, visibility = "PUBLIC", ...input }) {
  const [host, ...players] = await hall.players(members + 1);
  const gameId = await addGame(host);
  const session = await openNight(host, { gameId, capacity: 50, ownerTakesSeat: false, visibility, title: "Cup" });
  for (const { id: playerId } of players) await host.ok(op.AddPlayer, { id: session.id, playerId });
  const { id } = await host.ok(op.CreateTournament, { input: { sessionId: session.id, format: "SWISS", ...input } });
  await host.ok(op.AddEntrants, { id });
  const { entrants } = await host.ok(op.AddEntrants, { id, names: range(1, walkIns + 1).map(String) });
  for (const player of players) await newsOf(player);
  const pair = async (tables) => (await host.ok(op.PairRound, { id, tables })).rounds.at(-1).pairings;
  return { id, host, players, session, gameId, entrants, pair, read: () => host.ok(op.GetTournament, { id }) };
}

const resultOf = ({ id, seats }, ...games) => ({
  id,
  results: seats.map(({ entrant }, seat) => ({ entrantId: entrant.id, gamesWon: games[seat] })),
});
const namesAt = ({ seats }) => seats.map(({ entrant }) => entrant.name).join("-");

test("the standings equal the published ones of a real event", async () => {
  const event = JSON.parse(readFileSync("test/fixtures/tournaments/weekly-legacy.json", "utf8"));
  const { host, entrants, pair, read } = await setUp({ walkIns: 25 });
  for (const matches of event.rounds) {
    const pairings = await pair(matches.map(({ players }) => players.map((rank) => entrants[rank - 1].id)));
    for (const [index, { games }] of matches.entries())
      if (games) await host.ok(op.ReportResult, resultOf(pairings[index], ...games));
  }
  const { standings } = await read();
  expect(standings.map(({ place, entrant }) => [place, entrant.name])).toEqual(
    range(1, 26).map((rank) => [rank, String(rank)]),
  );
  expect(standings.map((row) => event.columns.map((column) => Number(row[column].toFixed(6))))).toEqual(
    event.standings,
  );
});

describe("rounds", () => {
  test("tell each player their table and opponent, and watchers of the change", async () => {
    const { id, players, pair, host } = await setUp({ members: 19, roundMinutes: 50 });
    const updates = await connect(players[0]).listen(op.TournamentChanged, { id });
    const pairings = await pair();
    await expect.poll(() => updates.results.at(-1)?.data.tournamentChanged.status).toBe("RUNNING");
    await hall.runWorkers();
    for (const player of players) {
      const { viewerPairing, rounds } = await player.ok(op.GetTournament, { id });
      const { tableNumber, seats } = pairings.find((pairing) => pairing.id === viewerPairing.id);
      const other = seats.find(({ entrant }) => entrant.name !== player.username)?.entrant.name;
      const task = other ? `you play ${other} at table ${tableNumber}` : "you have a bye";
      expect([await newsOf(player), rounds[0].endsAt]).toEqual([
        [`ROUND_PAIRED Round 1 of “Cup”: ${task}.`],
        hall.in(50 * MINUTE),
      ]);
    }
    expect(await host.reason(op.PairRound, { id })).toBe("ROUND_UNFINISHED");
    expect(await players[0].reason(op.UndoRound, { id })).toBe("NOT_HOST");
  });

  test("paired at once on two servers are one round", async () => {
    const { id, host, read } = await setUp({ walkIns: 8 });
    const servers = [hall, postgresUrl ? await hall.twin() : hall];
    const reasons = await Promise.all(
      range(4).map((index) => new Client(servers[index % 2], host.token).reason(op.PairRound, { id })),
    );
    expect(["OK", "ROUND_UNFINISHED"]).toEqual(expect.arrayContaining(reasons));
    expect((await read()).rounds).toHaveLength(1);
  });

  test("say when no clean pairing is left, and let the host pair by hand and undo that", async () => {
    const { id, host, entrants, pair } = await setUp({ walkIns: 2 });
    await host.ok(op.ReportResult, resultOf((await pair())[0], 2, 0));
    expect(await host.reason(op.PairRound, { id })).toBe("NO_CLEAN_PAIRING");
    expect(await host.outcome(op.PairRound, { id, tables: [idsOf(entrants), [entrants[0].id]] })).toBe(
      "BAD_USER_INPUT tables",
    );
    const { play } = await host.ok(op.ReportResult, resultOf((await pair([idsOf(entrants)]))[0], 2, 0));
    expect((await host.ok(op.UndoRound, { id, number: 2 })).rounds).toHaveLength(1);
    expect(await host.reason(op.UndoRound, { id, number: 2 })).toBe("OTHER_ROUND");
    expect(await host.ok(`{ play(id: ${play.id}) { id } }`)).toBeNull();
  });

  test("take late entries and returns, and leave out who dropped, left or was suspended", async () => {
    const { id, host, session, players, entrants, pair } = await setUp({ members: 4 });
    const late = await hall.player();
    expect(await late.reason(op.AddEntrants, { id, playerIds: [late.id] })).toBe("NOT_HOST");
    await late.ok(op.Join, session);
    for (let time = 0; time < 2; time++) await late.ok(op.AddEntrants, { id, playerIds: [late.id] });
    for (const index of [0, 1]) await players[index].ok(op.SetDropped, { id: entrants[index].id });
    await players[0].ok(op.SetDropped, { id: entrants[0].id, hasDropped: false });
    await players[2].ok(op.Leave, session);
    await (await hall.admin()).ok(op.SetSuspended, players[3]);
    expect((await pair()).map(namesAt).join().split("-").sort()).toEqual([players[0].username, late.username].sort());
    expect(await host.reason(op.AddEntrants, { id, names: ["Sam", "sam"] })).toBe("DUPLICATE");
  });

  test("at tables give points by place, with ties split and a short table spread", async () => {
    const { host, pair, read } = await setUp({ walkIns: 7, tableSize: 4 });
    for (const { id, seats } of await pair()) {
      const places = seats.length === 4 ? [1, 1, 3, 4] : [1, 2, 3];
      await host.ok(op.ReportResult, {
        id,
        results: seats.map(({ entrant }, seat) => ({ entrantId: entrant.id, place: places[seat] })),
      });
    }
    expect(
      (await read()).standings.map(({ place, points, gameWinRate }) => [place, points, gameWinRate]).slice(0, 5),
    ).toEqual([
      [1, 3, null],
      [2, 2.5, null],
      [2, 2.5, null],
      [4, 1.5, null],
      [5, 1, null],
    ]);
  });
});

describe("a result", () => {
  test("stands once reported, counts once another agrees, and follows a host's correction", async () => {
    const { host, players, gameId, entrants, pair, read } = await setUp({ members: 3 });
    const [ada, bob, cy] = players;
    const [table, bye] = await pair([idsOf(entrants.slice(0, 2)), [entrants[2].id]]);
    const leader = async () => (await hall.runWorkers(), (await ratingsOf(host, gameId))[0]?.player.id);
    expect([await cy.reason(op.ReportResult, resultOf(table, 2, 0)), bye.play]).toEqual(["NOT_AT_TABLE", null]);
    for (let time = 0; time < 2; time++)
      expect((await ada.ok(op.ReportResult, resultOf(table, 2, 0))).play.isConfirmed).toBe(false);
    expect(await bob.reason(op.ReportResult, resultOf(table, 0, 2))).toBe("RESULT_STANDS");
    const { play } = await host.ok(op.ReportResult, resultOf(table, 2, 0));
    expect([play.isConfirmed, await leader()]).toEqual([true, ada.id]);
    expect(await ada.reason(`mutation { deletePlay(id: ${play.id}) }`)).toBe("PLAY_OF_TOURNAMENT");

    const next = await pair();
    expect((await host.ok(op.ReportResult, resultOf(table, 1, 2))).play).toEqual({ id: play.id, isConfirmed: false });
    expect([await host.reason(op.ConfirmPlay, play), await leader()]).toEqual(["CANNOT_CONFIRM", undefined]);
    await ada.ok(op.ConfirmPlay, play);
    expect([await leader(), (await read()).rounds[1].pairings]).toEqual([bob.id, next]);
  });

  test("in a knockout has a winner, and is corrected until the next match has a result", async () => {
    const { id, host, pair, read } = await setUp({ walkIns: 4, format: "KNOCKOUT" });
    const semis = await pair();
    expect(await host.reason(op.ReportResult, resultOf(semis[0], 1, 1))).toBe("NO_DRAWS");
    for (const semi of semis) await host.ok(op.ReportResult, resultOf(semi, 2, 0));
    expect([...semis, ...(await pair())].map(namesAt)).toEqual(["1-4", "2-3", "1-2"]);
    await host.ok(op.ReportResult, resultOf(semis[0], 0, 2));
    const [final] = (await read()).rounds[1].pairings;
    expect(namesAt(final)).toBe("4-2");
    await host.ok(op.ReportResult, resultOf(final, 2, 0));
    expect(await host.reason(op.ReportResult, resultOf(semis[0], 2, 0))).toBe("NEXT_MATCH_PLAYED");
    expect(await host.reason(op.PairRound, { id })).toBe("TOO_FEW_ENTRANTS");
    const { status, standings } = await host.ok(op.FinishTournament, { id });
    expect([status, ...standings.map(({ place, entrant }) => `${place} ${entrant.name}`)]).toEqual([
      "FINISHED",
      "1 4",
      "2 2",
      "3 1",
      "3 3",
    ]);
  });

  test("of a deleted account stays without the name, and no standing moves", async () => {
    const { id, host, players, pair, read } = await setUp({ members: 4 });
    for (const table of await pair()) await host.ok(op.ReportResult, resultOf(table, 2, 1));
    await host.ok(op.Cut, { id, top: 2 });
    const before = await read();
    const [gone, ...others] = players;
    await gone.ok(op.DeleteAccount, { password: PASSWORD });
    expect((await read()).standings).toEqual(
      JSON.parse(JSON.stringify(before.standings).replace(`"${gone.username}"`, '"Anonymous"')),
    );
    for (const other of others) expect((await newsOf(other)).join()).not.toContain(`${gone.username} `);
  });
});

test("a private session's tournament is hidden, with its plays, and its CSV holds no formula", async () => {
  const { id, host, pair } = await setUp({ walkIns: 1, visibility: "PRIVATE" });
  const stranger = await hall.player();
  await host.ok(op.AddEntrants, { id, names: ["=1+1"] });
  const [table] = await pair();
  const { play } = await host.ok(op.ReportResult, resultOf(table, 1, 0));
  expect(await stranger.send(`{ tournament(id: ${id}) { id } play(id: ${play.id}) { id } }`)).toEqual({
    data: { tournament: null, play: null },
  });
  expect(await stranger.reason(op.ReportResult, resultOf(table, 1, 0))).toBe("PAIRING_NOT_FOUND");
  expect(await host.reason(op.AddEntrants, { id, playerIds: [stranger.id] })).toBe("PLAYER_NOT_IN_SESSION");
  const files = await host.ok(`{ tournament(id: ${id}) { standingsCsv resultsCsv } }`);
  for (const csv of Object.values(files)) expect(csv).toContain(`"'=1+1"`);
});

describe("beside other features", () => {
  const droppedIn = async (read) => (await read()).entrants.map(({ hasDropped }) => hasDropped);

  test("a tournament outlasts a host who has no heir", async () => {
    const { id, host } = await setUp({ walkIns: 2 });
    const admin = await hall.admin();
    await host.ok(op.DeleteAccount, { password: PASSWORD });
    expect((await admin.ok(op.GetTournament, { id })).entrants).toHaveLength(2);
  });

  test("a result whose play an admin removed is logged again when it is reported", async () => {
    const { host, players, pair } = await setUp({ members: 2 });
    const [table] = await pair();
    const { play } = await players[0].ok(op.ReportResult, resultOf(table, 2, 0));
    await (await hall.admin()).ok(op.SuspendAndRemove, players[0]);
    expect(Number((await host.ok(op.ReportResult, resultOf(table, 2, 0))).play.id)).toBeGreaterThan(Number(play.id));
  });

  test("reopening, and turning private, drop those who can no longer take part", async () => {
    const { id, host, session, players, pair, read } = await setUp({ members: 4 });
    for (const table of await pair()) await host.ok(op.ReportResult, resultOf(table, 2, 0));
    await host.ok(op.AddEntrants, { id, playerIds: [(await hall.player()).id], names: ["Sam"] });
    await host.ok(op.FinishTournament, { id });
    await players[0].ok(op.DeleteAccount, { password: PASSWORD });
    await (await hall.admin()).ok(op.SetSuspended, players[1]);
    await host.ok(op.RemovePlayer, { id: session.id, playerId: players[2].id });
    await host.ok(`mutation { reopenTournament(id: ${id}) { id } }`);
    expect(await droppedIn(read)).toEqual([true, true, true, false, false, false]);
    await host.ok(op.UpdateSession, { id: session.id, input: { visibility: "PRIVATE" } });
    expect(await droppedIn(read)).toEqual([true, true, true, false, true, false]);
  });

  test("a finalist who drops is second, and no correction brings back someone who has dropped", async () => {
    const { host, entrants, pair, read } = await setUp({ walkIns: 4, format: "KNOCKOUT" });
    const semis = await pair();
    for (const semi of semis) await host.ok(op.ReportResult, resultOf(semi, 2, 0));
    for (const index of [0, 3]) await host.ok(op.SetDropped, { id: entrants[index].id });
    expect((await read()).standings.map(({ place, entrant }) => `${place} ${entrant.name}`).slice(0, 2)).toEqual([
      "1 2",
      "2 1",
    ]);
    await host.ok(op.SetDropped, { id: entrants[0].id, hasDropped: false });
    await pair();
    expect(await host.reason(op.ReportResult, resultOf(semis[0], 0, 2))).toBe("ENTRANT_DROPPED");
  });

  test("a correction in a knockout replaces the news of the next match", async () => {
    const { host, players, pair } = await setUp({ members: 4, format: "KNOCKOUT" });
    const semis = await pair();
    for (const semi of semis) await host.ok(op.ReportResult, resultOf(semi, 2, 0));
    await pair();
    await host.ok(op.ReportResult, resultOf(semis[0], 0, 2));
    const ofFinal = async (player) => (await newsOf(player)).filter((news) => news.includes("Round 2"));
    const against = ({ username }) => [`ROUND_PAIRED Round 2 of “Cup”: you play ${username} at table 1.`];
    expect(await Promise.all(players.map(ofFinal))).toEqual([[], against(players[3]), [], against(players[1])]);
  });

  test("a guest who is added again keeps their entry, and a namesake gets another", async () => {
    const { id, host, session, players, read } = await setUp({ members: 1 });
    await host.ok(op.UpdateSession, { id: session.id, input: { guestsPerPlayer: 2 } });
    const enterSam = async () => {
      await players[0].ok(op.AddGuest, { id: session.id, name: "Sam" });
      await host.ok(op.AddEntrants, { id });
      return droppedIn(read);
    };
    expect(await enterSam()).toEqual([false, false]);
    await players[0].ok(op.RemoveGuest, { id: (await hall.db.guest.findFirst({ orderBy: { id: "desc" } })).id });
    expect(await enterSam()).toEqual([false, true]);
    expect(await enterSam()).toEqual([false, true, false]);
  });

  test("a series that is handed on takes its dates' tournaments and tables along", async () => {
    const [owner, heir, ada] = await hall.players(3);
    const gameId = await addGame(owner);
    const { dates } = await openSeries(owner, 2, { gameId, ownerTakesSeat: false });
    const later = dates[1];
    const { id } = await owner.ok(op.CreateTournament, { input: { sessionId: later.id, format: "SWISS" } });
    await ada.ok(op.Join, later);
    const table = await ada.ok(op.OpenTable, later);
    await heir.ok(op.Join, dates[0]);
    await owner.ok(op.TransferLater, { id: dates[0].id, playerId: heir.id });
    const outcomesOf = async (host) => [
      await host.outcome(op.AddEntrants, { id, names: ["Sam"] }),
      await host.outcome(op.DeleteTable, table),
    ];
    expect([await outcomesOf(owner), await outcomesOf(heir)]).toEqual([
      ["FORBIDDEN", "FORBIDDEN"],
      ["OK", "OK"],
    ]);
  });

  test("a member who left returns by entering again, and a walk-in is not linked to a member", async () => {
    const {
      id,
      host,
      session,
      players: [ada],
      pair,
      read,
    } = await setUp({ members: 1, walkIns: 1 });
    for (const step of [op.Leave, op.Join]) await ada.ok(step, session);
    await ada.ok(op.AddEntrants, { id, playerIds: [ada.id] });
    expect(await droppedIn(read)).toEqual([false, false]);
    await ada.ok(op.ReportResult, resultOf((await pair())[0], 2, 0));
    expect(await ada.ok(`mutation { linkPlainName(name: "1", playerId: ${host.id}) }`)).toBe(0);
  });
});
