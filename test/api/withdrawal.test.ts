import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/clock.ts";
import { idsOf, lineOf, openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, startHall, useHall } from "../support/hall.ts";
import { times } from "../support/hostile.ts";

const hall = useHall();
const commits = (statements) => statements.filter(({ text }) => text === "COMMIT").length;

test("an ordinary account is deleted in one transaction", async () => {
  const ada = await hall.player();
  await openSeries(ada, 4);
  await ada.ok(op.PostComment, await openNight(ada));
  expect(commits(await hall.statements(() => ada.ok(op.DeleteAccount, { password: PASSWORD })))).toBe(1);
});

test("a member with many seats is suspended in short transactions, and each seat goes to the next in line", async () => {
  const [admin, ada, bob] = [await hall.admin(), ...(await hall.players(2))];
  const { id, dates } = await openSeries(ada, 70, { capacity: 1 });
  await bob.ok(op.JoinSeries, { id });
  expect(commits(await hall.statements(() => admin.ok(op.SetSuspended, ada)))).toBe(10);
  for (const date of [dates[0], dates[69]]) expect(await lineOf(bob, date)).toEqual([[bob.id], []]);
  expect(await hall.db.job.count({ where: { queue: "withdrawals" } })).toBe(0);
});

test("a long private series passes whole to its heir, and its code still opens it", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const { id, dates } = await openSeries(ada, 70, { visibility: "PRIVATE" });
  await ada.ok(op.SetRegular, { id, playerId: bob.id });
  await ada.ok(op.DeleteAccount, { password: PASSWORD });
  expect(await bob.ok(op.GetPlayer, ada)).toBeNull();
  expect(await hall.db.session.count({ where: { seriesId: id, ownerId: Number(bob.id) } })).toBe(70);
  await cy.ok(op.JoinSeries, await bob.ok(op.GetSeries, { id }));
  expect(await lineOf(bob, dates[69])).toEqual([idsOf([bob, cy]), []]);
});

test("a deletion that stops halfway shuts the account, and is finished in the background", async () => {
  let deletions = 0;
  const failOnce = () => {
    if (++deletions === 35) throw new Error("The server stops here.");
  };
  const club = await startHall({}, { features: [{ listeners: { "session.deleted": failOnce } }] });
  const ada = await club.player();
  await openSeries(ada, 70, { startsAt: club.in(9 * DAY) });
  expect(await ada.outcome(op.DeleteAccount, { password: PASSWORD })).toBe("INTERNAL_SERVER_ERROR");
  expect(await club.guest.outcome(op.LogIn, { login: ada.username, password: PASSWORD })).not.toBe("OK");
  expect(await club.db.session.count()).toBe(40);
  club.advance(MINUTE);
  await club.runWorkers();
  expect([await club.db.session.count(), await club.db.player.count()]).toEqual([0, 0]);
});

test("a deletion that is finished in the background reminds those whom it seats in the last hour", async () => {
  let leaves = 0;
  const failOnce = () => {
    if (++leaves === 31) throw new Error("The server stops here.");
  };
  const club = await startHall({}, { features: [{ listeners: { "seat.left": failOnce } }] });
  const [owner, ada, bob] = await club.players(3);
  for (let count = 0; count < 31; count++) {
    const session = await owner.ok(op.CreateSession, { input: { capacity: 2, startsAt: club.in(30 * MINUTE) } });
    for (const player of [ada, bob]) await player.ok(op.Wait, session);
  }
  expect(await ada.outcome(op.DeleteAccount, { password: PASSWORD })).toBe("INTERNAL_SERVER_ERROR");
  club.advance(MINUTE);
  await club.runWorkers();
  const reminders = await club.db.notification.count({ where: { playerId: Number(bob.id), kind: "REMINDER" } });
  expect([await club.db.player.count(), reminders]).toEqual([2, 31]);
});

test("a member's many plays and their solo matches are dealt with before their account goes", async () => {
  const [ada, bob] = await hall.players(2);
  const log = `logPlay(input: { gameId: 1, results: [{ playerId: ${ada.id} }, { playerId: ${bob.id} }] }) { id }`;
  for (let round = 0; round < 6; round++) await ada.ok(`mutation { ${times(20, (index) => `p${index}: ${log}`)} }`);
  const match = await ada.ok("mutation { startMaze { id } }");
  await ada.ok(`mutation { abandonMatch(id: ${match.id}) { id } }`);
  expect(commits(await hall.statements(() => ada.ok(op.DeleteAccount, { password: PASSWORD })))).toBeGreaterThan(1);
  expect(await bob.ok(`{ plays(filter: { playerId: ${bob.id} }) { totalCount } }`)).toEqual({ totalCount: 120 });
  expect([await hall.db.match.count(), await bob.ok(op.GetPlayer, ada)]).toEqual([0, null]);
});
