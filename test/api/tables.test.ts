import { beforeAll, describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/clock.ts";
import { pluck } from "../support/client.ts";
import { idsOf, kindsOf, lineOf, newsOf, openNight, openSeries } from "../support/club.ts";
import { startDiscord } from "../support/discord.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, startHall, useHall } from "../support/hall.ts";
import { addGame } from "../support/plays.ts";

const discord = await startDiscord();
const hall = useHall();
let admin;
beforeAll(async () => (admin = await hall.admin()));

const open = (host, { id }, fields = {}) => host.ok(op.OpenTable, { id, input: { capacity: 3, ...fields } });
const tablesOf = async (night) => (await admin.ok(op.GetTables, night)).tables;
const seatingOf = async (night) => (await tablesOf(night)).map(({ players }) => idsOf(players));
const after = ({ startsAt }, minutes) => new Date(Date.parse(startsAt) + minutes * MINUTE).toISOString();

async function club(fields = {}) {
  const [owner, ...members] = await hall.players(4);
  return [await openNight(owner, { capacity: 6, title: "Pub night", ...fields }), owner, ...members];
}

describe("joining", () => {
  test("a table joins the night, counts once, and is safe to repeat", async () => {
    const [night, owner, ada] = await club();
    const table = await open(owner, night);
    expect(table).toMatchObject({
      displayName: "Open table",
      startsAt: night.startsAt,
      seatsLeft: 2,
      viewerIsSeated: true,
    });
    for (let time = 0; time < 2; time++)
      expect(await ada.ok(op.JoinTable, table)).toMatchObject({ seatsLeft: 1, viewerCanManage: false });
    expect(await ada.ok(op.GetTables, night)).toMatchObject({ playerCount: 2, playersWithoutTable: { nodes: [] } });
    await ada.ok(op.LeaveTable, table);
    expect(await ada.ok(op.GetTables, night)).toMatchObject({
      playerCount: 2,
      playersWithoutTable: { nodes: [{ id: ada.id }] },
    });
  });

  test("changes nothing if the table or the night is full, and passes no one in line", async () => {
    const [night, owner, ada, bob, cy] = await club({ capacity: 2 });
    const [full, roomy] = [
      await open(owner, night, { capacity: 1 }),
      await open(owner, night, { hostTakesSeat: false }),
    ];
    expect(await ada.reason(op.JoinTable, full)).toBe("TABLE_FULL");
    expect(await lineOf(owner, night)).toEqual([[owner.id], []]);
    await ada.ok(op.JoinTable, roomy);
    expect(await ada.reason(op.JoinTable, full)).toBe("TABLE_FULL");
    await bob.ok(op.Wait, night);
    for (const member of [bob, cy]) expect(await member.reason(op.JoinTable, roomy)).toBe("NO_FREE_SEAT");
    expect(await owner.reason(op.JoinTable, { id: roomy.id, playerId: cy.id })).toBe("NO_FREE_SEAT");
    expect(await seatingOf(night)).toEqual([[owner.id], [ada.id]]);
  });

  test("an early and a late table go together, and one that overlaps both replaces them", async () => {
    const [night, owner, ada] = await club();
    const empty = { hostTakesSeat: false };
    const early = await open(owner, night, { ...empty, durationMinutes: 90 });
    const whole = await open(owner, night, empty);
    const late = await open(owner, night, { ...empty, startsAt: after(night, 90) });
    for (const table of [early, late]) await ada.ok(op.JoinTable, table);
    expect(await seatingOf(night)).toEqual([[ada.id], [], [ada.id]]);
    expect(await owner.reason(op.UpdateTable, { id: early.id, input: { durationMinutes: 91 } })).toBe("TABLES_OVERLAP");
    await ada.ok(op.JoinTable, whole);
    expect(await seatingOf(night)).toEqual([[], [ada.id], []]);
  });

  test("a guest is seated by their member or a host, and gets up with their member", async () => {
    const [night, owner, ada, bob] = await club({ guestsPerPlayer: 1 });
    const [one, two] = [await open(owner, night), await open(owner, night, { hostTakesSeat: false })];
    for (const member of [ada, bob]) await member.ok(op.Join, night);
    await ada.ok(op.AddGuest, night);
    const [{ id: guestId }] = (await ada.ok(op.GetNight, night)).guests;
    expect(await bob.reason(op.JoinTable, { id: one.id, guestId })).toBe("NOT_HOST");
    expect(await ada.ok(op.JoinTable, { id: one.id, guestId })).toMatchObject({
      guests: [{ id: guestId }],
      seatsLeft: 1,
      viewerIsSeated: false,
    });
    await owner.ok(op.JoinTable, { id: two.id, guestId });
    expect(await newsOf(ada)).toEqual([expect.stringContaining("Your guest now sits at the table")]);
    expect((await tablesOf(night)).map(({ seatsLeft }) => seatsLeft)).toEqual([2, 2]);
    await ada.ok(op.Leave, night);
    expect((await tablesOf(night)).map(({ seatsLeft }) => seatsLeft)).toEqual([2, 3]);
  });

  test("the night's rules hold: privacy, removal, blocks and cancelling", async () => {
    const [night, owner, ada, bob, cy] = await club({ visibility: "PRIVATE" });
    const { inviteCode } = await owner.ok(`{ session(id: ${night.id}) { inviteCode } }`);
    const table = await open(owner, night, { capacity: 5 });
    expect(await ada.reason(op.JoinTable, table)).toBe("TABLE_NOT_FOUND");
    expect(await ada.ok(`{ node(nodeId: "${table.nodeId}") { nodeId } }`)).toBeNull();
    for (const member of [ada, bob, cy]) await member.ok(op.JoinTable, { id: table.id, inviteCode });
    await owner.ok(op.RemovePlayer, { id: night.id, playerId: ada.id });
    expect(await ada.reason(op.JoinTable, { id: table.id, inviteCode })).toBe("REMOVED");
    const own = await open(bob, night);
    await bob.ok(op.Block, cy);
    expect(await cy.reason(op.JoinTable, own)).toBe("CANNOT_JOIN");
    expect(await cy.reason(op.JoinTable, { id: table.id, playerId: bob.id })).toBe("NOT_HOST");
    await owner.ok(op.Cancel, night);
    expect(await bob.reason(op.JoinTable, table)).toBe("SESSION_CANCELLED");
    expect(await kindsOf(cy)).toEqual(["SESSION_CANCELLED"]);
  });
});

describe("hosting", () => {
  test("seated players open tables unless the session says otherwise, up to a limit", async () => {
    const [night, owner, ada] = await club();
    expect(await ada.reason(op.OpenTable, night)).toBe("NOT_SEATED");
    await ada.ok(op.Join, night);
    for (let count = 0; count < 5; count++) await open(ada, night, { hostTakesSeat: false });
    expect(await ada.reason(op.OpenTable, night)).toBe("LIMIT_REACHED");
    await owner.ok(op.UpdateSession, { id: night.id, input: { tableOpeners: "HOSTS" } });
    expect(await ada.reason(op.OpenTable, night)).toBe("NOT_HOST");
  });

  test("an organiser's tables stay when they open the next", async () => {
    const [night, owner] = await club();
    for (let count = 0; count < 3; count++) await open(owner, night);
    expect(await seatingOf(night)).toEqual([[], [], [owner.id]]);
  });

  test.each(
    Object.entries({
      "leaves the table": (host, { table }) => host.ok(op.LeaveTable, table),
      "leaves the night": (host, { night }) => host.ok(op.Leave, night),
      "cannot come": (host, { night }) =>
        host.ok(`mutation { setReply(sessionId: ${night.id}, reply: CANNOT_COME, giveUpSeat: true) { id } }`),
      "is removed": (host, { night }) => admin.ok(op.RemovePlayer, { id: night.id, playerId: host.id }),
      "is suspended": (host) => admin.ok(op.SetSuspended, host),
      "deletes their account": (host) => host.ok(op.DeleteAccount, { password: PASSWORD }),
    }),
  )("a table whose host %s passes on, or ends if it is empty", async (_way, go) => {
    for (const isEmpty of [false, true]) {
      const [night, , host, bob, cy] = await club();
      await host.ok(op.Join, night);
      const table = await open(host, night);
      if (!isEmpty) for (const member of [bob, cy]) await member.ok(op.JoinTable, table);
      await go(host, { night, table });
      expect(await tablesOf(night)).toMatchObject(isEmpty ? [] : [{ host: { id: bob.id }, seatsLeft: 1 }]);
      expect(await newsOf(bob)).toEqual(isEmpty ? [] : [expect.stringContaining("You now host the table")]);
    }
  });

  test("a suspended co-host's tables pass on, though they had no seat", async () => {
    const [night, owner, cohost, bob] = await club();
    await owner.ok(op.SetCohost, { id: night.id, playerId: cohost.id });
    await bob.ok(op.JoinTable, await open(cohost, night, { hostTakesSeat: false }));
    await admin.ok(op.SetSuspended, cohost);
    expect(await tablesOf(night)).toMatchObject([{ host: { id: bob.id } }]);
  });

  test("tables lie within the night, move with it, and keep it from being cut short", async () => {
    const [night, owner] = await club();
    for (const [input, field] of [
      [{ startsAt: after(night, -1) }, "startsAt"],
      [{ startsAt: after(night, 180) }, "startsAt"],
      [{ startsAt: after(night, 60), durationMinutes: 121 }, "durationMinutes"],
    ])
      expect(await owner.outcome(op.OpenTable, { id: night.id, input: { capacity: 2, ...input } })).toBe(
        `BAD_USER_INPUT ${field}`,
      );
    await open(owner, night);
    await open(owner, night, { startsAt: after(night, 60), durationMinutes: 60 });
    const change = (input) => owner.reason(op.UpdateSession, { id: night.id, input });
    expect(await change({ durationMinutes: 119 })).toBe("STRANDS_TABLE");
    expect(await change({ startsAt: after(night, 1000), durationMinutes: 120 })).toBe("OK");
    expect(await tablesOf(night)).toMatchObject([
      { startsAt: after(night, 1000), endsAt: after(night, 1120) },
      { startsAt: after(night, 1060), endsAt: after(night, 1120) },
    ]);
  });

  test("a new date has no tables, and a host copies the last date's", async () => {
    const [owner, ada] = await hall.players(2);
    const { id, dates } = await openSeries(owner, 1);
    expect(await owner.reason(op.CopyTables, dates[0])).toBe("NO_TABLES");
    await ada.ok(op.JoinTable, await open(owner, dates[0], { title: "Early", durationMinutes: 60 }));
    const [next] = await owner.ok(op.Extend, { id, count: 1 });
    expect(await tablesOf(next)).toEqual([]);
    expect(await ada.reason(op.CopyTables, next)).toBe("NOT_HOST");
    expect((await owner.ok(op.CopyTables, next)).tables).toMatchObject([
      { displayName: "Early", endsAt: after(next, 60), seatsLeft: 3 },
    ]);
    expect(await owner.reason(op.CopyTables, next)).toBe("HAS_TABLES");
  });
});

describe("elsewhere", () => {
  test("searches by game find the night once, also after a merge, and those who want it are told once", async () => {
    const [night, owner, ada] = await club();
    const [dropped, kept] = [await addGame(owner, { name: "Zarquon" }), await addGame(owner, { name: "Zarquon II" })];
    await ada.ok(op.SetShelf, { id: dropped, wants: true });
    for (let count = 0; count < 2; count++) await open(owner, night, { gameId: dropped });
    expect(await newsOf(ada)).toEqual([
      expect.stringMatching(/^WANTED_GAME You want to play “Zarquon”, and it is on in “Pub night”/),
    ]);
    expect(await owner.reason(`mutation { deleteGame(id: ${dropped}) }`)).toBe("IN_USE");
    await admin.ok(op.MergeGames, { keepId: kept, dropId: dropped });
    for (const filter of [{ gameId: kept }, { gameName: "zarq" }, { search: "zarq" }])
      expect(pluck(await ada.ok(op.Sessions, { filter }), "id")).toEqual([night.id]);
  });

  test("a private night's table tells no outsider", async () => {
    const [night, owner, ada] = await club({ visibility: "PRIVATE" });
    const gameId = await addGame(owner);
    await ada.ok(op.SetShelf, { id: gameId, wants: true });
    await open(owner, night, { gameId });
    expect([await newsOf(ada), (await ada.ok(op.Sessions, { filter: { gameId } })).nodes]).toEqual([[], []]);
  });

  test("the one reminder, event and Discord message name the reader's table, or list them", async () => {
    const own = await startHall({ ...discord.settings, GUILDHALL_PUBLIC_URL: "https://club.example.org" });
    const [owner, ada] = await own.players(2);
    const night = await openNight(owner);
    await open(owner, night, { title: "Dice", hostTakesSeat: false });
    await ada.ok(op.JoinTable, await open(owner, night, { title: "Cards", hostTakesSeat: false }));
    own.advance(DAY + HOUR);
    await own.runWorkers();
    for (const [reader, words] of [
      [ada, "Your table: Cards."],
      [owner, "Tables: Dice, Cards."],
    ]) {
      expect(await newsOf(reader)).toEqual([expect.stringMatching(`^REMINDER .* ${words}$`)]);
      const feed = await (await own.guest.fetch(new URL(await reader.ok(op.CreateCalendarUrl)).pathname)).text();
      expect(feed.match(/^DESCRIPTION:.*able.*$/gm)).toEqual([`DESCRIPTION:${words.replace(",", "\\,")}`]);
    }
    expect([...discord.messages.values()]).toMatchObject([
      { content: expect.stringContaining("Tables: Dice (0/3), Cards (1/3)") },
    ]);
  });

  test("a table goes with the content of whoever wrote its words", async () => {
    const [night, owner, heir] = await club();
    const table = await open(owner, night);
    await heir.ok(op.JoinTable, table);
    await owner.ok(op.LeaveTable, table);
    await heir.ok(op.UpdateTable, { id: table.id, input: { title: "Rude" } });
    await owner.ok(op.JoinTable, table);
    await admin.ok(op.DeleteAndRemove, heir);
    expect([await tablesOf(night), (await newsOf(owner)).join()]).toEqual([[], expect.not.stringContaining("Rude")]);
  });

  test("a play that names a table belongs to its night", async () => {
    const [night, owner] = await club();
    const input = { gameId: "1", tableId: (await open(owner, night)).id, results: [{ playerId: owner.id }] };
    const log = "mutation ($input: PlayInput!) { logPlay(input: $input) { session { id } } }";
    expect(await owner.ok(log, { input })).toEqual({ session: { id: night.id } });
    expect(await owner.outcome(log, { input: { ...input, sessionId: (await openNight(owner)).id } })).toBe(
      "BAD_USER_INPUT tableId",
    );
  });

  test("200 players at 40 tables load in as many statements as 5 at one", async () => {
    const [owner, ...players] = await hall.players(201);
    const counts = [];
    for (const size of [1, 40]) {
      const night = await openNight(owner, { capacity: 201 });
      for (let index = 0; index < size; index++) {
        const table = await open(owner, night, { capacity: 5, hostTakesSeat: false, gameId: String(1 + (index % 3)) });
        await Promise.all(players.slice(5 * index, 5 * index + 5).map((player) => player.ok(op.JoinTable, table)));
      }
      counts.push((await hall.statements(() => owner.ok(op.GetTables, night))).length);
      expect((await seatingOf(night)).flat()).toHaveLength(5 * size);
    }
    expect(counts[1]).toBeLessThanOrEqual(counts[0]);
  });
});
