import { expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { maintenanceFeature } from "../../src/app/maintenance.feature.ts";
import { DAY } from "../../src/common/clock.ts";
import { nodeIdOf } from "../../src/common/id.ts";
import { pluck } from "../support/client.ts";
import { newsOf, openNight, openSeries } from "../support/club.ts";
import { PASSWORD, postQuest, startHall } from "../support/hall.ts";
import { blankPicture } from "../support/pictures.ts";
import { addGame, copyPlay, logPlay, logWin, ranked, ratingsOf } from "../support/plays.ts";

async function upload(member, type, id) {
  const response = await member.fetch(`/pictures/${nodeIdOf(type, id)}`, {
    method: "PUT",
    body: await blankPicture().png().toBuffer(),
  });
  return (await response.json()).url;
}

/** The troll puts up one of everything, and each has the word "vile". */
async function troubledClub() {
  const hall = await startHall();
  const [admin, [ada, troll]] = [await hall.admin(), await hall.players(2)];
  const [gameId, night] = [await addGame(ada), await openNight(ada)];
  await troll.ok(op.UpdateProfile, { input: { bio: "vile bio" } });
  const ids = {
    Player: troll.id,
    Session: (await openNight(troll, { title: "vile title", description: "vile words", location: "vile place" })).id,
    Comment: (await troll.ok(op.PostComment, { id: night.id, text: "vile comment" })).id,
    Poll: (await troll.ok(op.CreatePoll, { input: { title: "vile poll", options: [{ gameId }] } })).id,
    Play: (await logPlay(troll, { gameId, note: "vile note", results: ranked(troll, ada) })).id,
    Quest: (await postQuest(troll, { name: "vile quest" })).id,
  };
  ids.Announcement = (await troll.ok(op.Announce, { sessionId: ids.Session, text: "vile news" })).id;
  return { hall, admin, ada, troll, gameId, ids, portrait: await upload(troll, "Player", troll.id) };
}

test("admins see what a thing said when it was reported, after it is gone, and its picture too", async () => {
  const { hall, admin, ada, troll, ids, portrait } = await troubledClub();
  for (const [type, id] of Object.entries(ids))
    for (let time = 0; time < 2; time++) expect(await ada.ok(op.FileReport, { nodeId: nodeIdOf(type, id) })).toBe(true);
  expect(await newsOf(admin)).toContain("REPORT A member has reported an announcement.");
  expect([await newsOf(troll), await troll.outcome(op.Reports), await ada.outcome(op.Reports)]).toEqual([
    [],
    "FORBIDDEN",
    "FORBIDDEN",
  ]);
  expect(await troll.ok("{ myData }")).not.toContain("It is rude");

  await admin.ok(op.DeleteAndRemove, troll);
  const reports = (await admin.ok(op.Reports, { isResolved: false })).nodes.reverse();
  expect(reports).toMatchObject(
    Object.keys(ids).map(() => ({
      snapshot: expect.stringContaining("vile"),
      reporter: { id: ada.id },
      subject: null,
    })),
  );
  expect([(await fetch(portrait)).status, (await fetch(reports[0].pictureUrl)).status]).toEqual([404, 200]);

  expect(await ada.outcome(op.ResolveReport, reports[0])).toBe("FORBIDDEN");
  await admin.ok(op.ResolveReport, { id: reports[0].id, resolution: "Deleted." });
  expect(pluck(await admin.ok(op.Reports, { isResolved: true }), "id")).toEqual([reports[0].id]);
  hall.advance(91 * DAY);
  await hall.runWorkers([maintenanceFeature]);
  expect([await hall.db.report.count(), (await fetch(reports[0].pictureUrl)).status]).toEqual([
    reports.length - 1,
    404,
  ]);
});

test("a hidden thing cannot be reported, and a reported admin does not learn who it was", async () => {
  const hall = await startHall();
  const [admin, other, ada] = [await hall.admin(), await hall.admin(), await hall.player()];
  const { id } = await openNight(admin, { visibility: "PRIVATE" });
  expect(await ada.outcome(op.FileReport, { nodeId: nodeIdOf("Session", id) })).toBe("NOT_FOUND");
  expect(await ada.outcome(op.FileReport, { nodeId: nodeIdOf("Token", 1) })).toBe("BAD_USER_INPUT nodeId");
  await ada.ok(op.FileReport, { nodeId: nodeIdOf("Player", admin.id) });
  expect(pluck(await admin.ok(op.Reports), "reporter")).toEqual([null]);
  expect(pluck(await other.ok(op.Reports), "reporter")).toEqual([{ id: ada.id }]);
  expect(pluck(await admin.ok("{ changes { nodes { actor { id } } } }"), "actor")).toEqual([{ id: admin.id }]);
});

test.each([
  ["suspending", op.SuspendAndRemove],
  ["deleting", op.DeleteAndRemove],
])("%s removes what was counted, with the points and ratings that came of it", async (_, operation) => {
  const { hall, admin, ada, troll, gameId, ids } = await troubledClub();
  const friend = await hall.player();
  const series = await openSeries(troll, 2, { title: "vile series" });
  await ada.ok(op.JoinSeries, series);
  await ada.ok(op.Join, { id: ids.Session });
  await troll.ok(op.Cancel, { id: series.dates[1].id, reason: "vile reason" });
  await friend.ok(op.Take, { id: ids.Quest });
  await friend.ok(op.Finish, { id: ids.Quest });
  const honest = await postQuest(ada, { proof: "RECORDED_WIN", gameId });
  await friend.ok(op.Take, honest);
  const invented = await friend.ok(op.ConfirmPlay, await logPlay(troll, { gameId, results: ranked(friend, troll) }));
  await troll.ok(op.DeletePlay, invented);
  await logWin(troll, friend, { gameId });
  await admin.ok(op.Award, { playerId: friend.id, points: 7 });
  expect([(await ratingsOf(ada, gameId)).length, (await ada.ok(op.GetProgress, friend)).score]).toEqual([2, 1007]);
  await newsOf(ada);

  expect(await ada.outcome(op.RemovableContent, troll)).toBe("FORBIDDEN");
  const counts = async () =>
    Object.fromEntries((await admin.ok(op.RemovableContent, troll)).map(({ what, count }) => [what, count]));
  expect(await counts()).toEqual({
    bios: 1,
    "coming sessions": 3,
    comments: 1,
    announcements: 1,
    polls: 1,
    plays: 2,
    pictures: 1,
    quests: 1,
    "quest wins from their plays": 1,
  });
  await admin.ok(operation, troll);
  expect(await counts()).toEqual({});
  expect(
    (await newsOf(ada)).filter((news) => news.includes("is cancelled. The reason: “An admin has taken it down.”")),
  ).toHaveLength(2);
  expect([await ratingsOf(ada, gameId), (await ada.ok(op.GetProgress, friend)).score]).toEqual([[], 7]);
  expect((await ada.ok(op.GetQuest, honest)).status).toBe("AVAILABLE");

  await admin.ok(op.Extend, { id: series.id, count: 1 });
  const { data } = await ada.send(`{
    sessions(filter: { includeCancelled: true }) { nodes { title description location cancelReason comments { nodes { text } } announcements { nodes { text } } } }
    polls { nodes { title } } plays { nodes { note } } quests { nodes { name } } players { nodes { bio scoreEntries { nodes { reason } } } } }`);
  expect(JSON.stringify(data)).not.toContain("vile");
});

test("without `removeContent` nothing goes, and the suspended read the reason", async () => {
  const { hall, admin, troll } = await troubledClub();
  const before = await admin.ok(op.RemovableContent, troll);
  await admin.ok(`mutation { setSuspended(playerId: ${troll.id}, suspended: true, reason: "Insults") { id } }`);
  expect(await admin.ok(op.RemovableContent, troll)).toEqual(before);
  const refusal = async (password) =>
    (await hall.guest.send(op.LogIn, { login: troll.username, password })).errors[0].message;
  expect([await refusal(PASSWORD), await refusal("a wrong guess")]).toEqual([
    "This account is suspended. The reason: “Insults”",
    "The login or the password is wrong.",
  ]);
});

test("a great deal goes in short transactions", async () => {
  const { hall, admin, ada, troll, gameId } = await troubledClub();
  await copyPlay(hall, await logWin(troll, ada, { gameId }), 600);
  await openSeries(troll, 60);
  const statements = await hall.statements(() => admin.ok(op.SuspendAndRemove, troll));
  expect(statements.filter(({ text }) => text.startsWith("BEGIN")).length).toBeGreaterThan(15);
  expect(await admin.ok(op.RemovableContent, troll)).toEqual([]);
});
