import { expect, test } from "vitest";
import { pluck } from "../support/client.ts";
import { kindsOf, newsOf, openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";
import { addGame } from "../support/plays.ts";

const hall = useHall();

test("owning and wanting are marked apart, and a mark that is left out stays", async () => {
  const [ada, bob] = await hall.players(2);
  const id = await addGame(bob);
  const shelf = async (filter) => pluck(await bob.ok(op.Games, { filter }), "id");
  const shelves = async () => [await shelf({ ownerId: ada.id }), await shelf({ wantedById: ada.id })];
  await ada.ok(op.SetShelf, { id, owns: true });
  expect(await shelves()).toEqual([[id], []]);
  expect(await bob.outcome(op.DeleteGame, { id })).toBe("CONFLICT");
  expect(await ada.ok(op.SetShelf, { id, wants: true })).toMatchObject({ viewerOwns: true, viewerWants: true });
  expect(await bob.ok(op.SetShelf, { id, owns: false })).toEqual({
    viewerOwns: false,
    viewerWants: false,
    owners: { nodes: [{ id: ada.id }] },
    wantedBy: { nodes: [{ id: ada.id }] },
  });
  await ada.ok(op.SetShelf, { id, owns: false });
  expect(await shelves()).toEqual([[], [id]]);
  await ada.ok(op.SetShelf, { id, wants: false });
  expect(await bob.outcome(op.DeleteGame, { id })).toBe("OK");
  expect(await ada.outcome(op.SetShelf, { id, owns: true })).toBe("NOT_FOUND");
});

test("suggestions are owned by someone seated and fit their number and time, the most wanted first", async () => {
  const [ada, bob, carl, waiting, outsider] = await hall.players(5);
  const session = await openNight(ada, { capacity: 3, durationMinutes: 120 });
  for (const player of [bob, carl, waiting]) await player.ok(op.Wait, session);
  for (const [name, counts, owners, wanting] of [
    ["Unknown counts", {}, [bob], [waiting, outsider]],
    ["Wanted by two", { minPlayers: 3, maxPlayers: 3 }, [ada, carl], [bob, carl]],
    ["Wanted by one", { minPlayers: 2, minutes: 120 }, [ada], [ada]],
    ["Too long", { minutes: 121 }, [ada], [bob]],
    ["An expansion", { isExpansion: true }, [ada], [bob]],
    ["Too small", { maxPlayers: 2 }, [ada], [bob]],
    ["Too large", { minPlayers: 4 }, [ada], [bob]],
    ["Not at the table", {}, [waiting, outsider], [ada, bob, carl]],
  ]) {
    const id = await addGame(ada, { name, ...counts });
    for (const player of owners) await player.ok(op.SetShelf, { id, owns: true });
    for (const player of wanting) await player.ok(op.SetShelf, { id, wants: true });
  }
  const suggestion = (name, ...lists) => {
    const [owners, wantedBy] = lists.map((list) => list.map(({ id }) => ({ id })));
    return { game: { name }, owners, wantedBy };
  };
  expect((await outsider.ok(op.Suggestions, session)).suggestions).toEqual([
    suggestion("Wanted by two", [ada, carl], [bob, carl]),
    suggestion("Wanted by one", [ada], [ada]),
    suggestion("Unknown counts", [bob], []),
  ]);

  await ada.ok(op.UpdateSession, { id: session.id, input: { visibility: "PRIVATE" } });
  const invite = { id: session.id, ...(await ada.ok(op.InviteCode, session)) };
  expect((await outsider.ok(op.Suggestions, invite)).suggestions).toEqual([]);
});

test("those who want a game hear once of each public session or series of it", async () => {
  const [ada, keen] = await hall.players(2);
  const gameId = await addGame(ada);
  for (const player of [ada, keen]) await player.ok(op.SetShelf, { id: gameId, wants: true });
  await openNight(ada, { gameId });
  await openSeries(ada, 3, { gameId });
  expect([await kindsOf(ada), await kindsOf(keen)]).toEqual([[], ["WANTED_GAME", "WANTED_GAME"]]);

  const [hidden, undecided] = [await openNight(ada, { gameId, visibility: "PRIVATE" }), await openNight(ada)];
  expect(await kindsOf(keen)).toEqual([]);
  await ada.ok(op.UpdateSession, { id: hidden.id, input: { visibility: "PUBLIC" } });
  for (const id of [gameId, "1", gameId]) await ada.ok(op.UpdateSession, { id: undecided.id, input: { gameId: id } });
  expect(await kindsOf(keen)).toEqual(["WANTED_GAME", "WANTED_GAME"]);
});

test("the notice of a wanted game names it once", async () => {
  const [ada, keen] = await hall.players(2);
  const gameId = await addGame(ada, { name: "Tidepool" });
  await keen.ok(op.SetShelf, { id: gameId, wants: true });
  for (const title of ["", "Friday"]) await openNight(ada, { gameId, title });
  expect(await newsOf(keen)).toEqual([
    expect.stringContaining("A game that you want to play is on: “Tidepool” ("),
    expect.stringContaining("You want to play “Tidepool”, and it is on in “Friday” ("),
  ]);
});
