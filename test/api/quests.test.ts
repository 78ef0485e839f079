import { beforeAll, expect, test } from "vitest";
import { pluck, tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { game, PASSWORD, postQuest, startHall, useHall } from "../support/hall.ts";

const hall = useHall();
let admin;
beforeAll(async () => {
  admin = await hall.admin();
});

const progress = ({ id }) => admin.ok(op.GetProgress, { id });

async function taken(fields) {
  const [author, taker] = await hall.players(2);
  const { quest } = await taker.ok(op.Take, await postQuest(author, fields));
  return { author, taker, quest, id: quest.id };
}

test("the board holds what others posted and no one has taken, oldest first", async () => {
  const [b, c, l, other] = await hall.players(4);
  const finished = await postQuest(c);
  for (const step of [op.Take, op.Finish]) await other.ok(step, finished);
  await other.ok(op.Take, await postQuest(c));
  const [byL, byC] = [await postQuest(l), await postQuest(c)];
  expect(pluck(await b.ok(op.AvailableQuests), "id")).toEqual([byL.id, byC.id]);
  expect(await l.ok(op.AvailableQuests)).toEqual({ nodes: [{ id: byC.id }], totalCount: 1 });
  expect((await b.ok(op.AvailableQuests, { regionId: "2" })).nodes).toEqual([]);
  const canTake = async (player) => (await player.ok(op.GetQuest, byL)).viewerCanTake;
  expect([await canTake(b), await canTake(l), await canTake(other)]).toEqual([true, false, false]);
});

test("a quest keeps the rank of its posting, and pays its taker through the ledger", async () => {
  const [author, taker] = await hall.players(2);
  await admin.ok(op.Award, { playerId: author.id, points: 5001 });
  const { id } = await postQuest(author, { name: "Slay" });
  await admin.ok(op.Award, { playerId: author.id, points: -9000 });
  expect((await taker.ok(op.Take, { id })).player).toEqual({ id: taker.id, score: 0, rank: 0, currentQuest: { id } });
  expect(await taker.ok(op.Finish, { id })).toMatchObject({
    quest: { status: "FINISHED", rank: 2, reward: 1500, finishedAt: hall.in(0), taker: { id: taker.id } },
    player: { score: 1500, currentQuest: null },
  });
  expect((await progress(taker)).scoreEntries.nodes).toEqual([{ points: 1500, reason: "Quest: Slay", quest: { id } }]);
  expect(await progress(author)).toMatchObject({
    score: 0,
    scoreEntries: { nodes: [{ points: -5001 }, { points: 5001 }] },
  });
});

test("an admin who holds a quest cannot approve it", async () => {
  const quest = await postQuest(await hall.player(), { proof: "APPROVAL" });
  for (const step of [op.Take, op.Finish]) await admin.ok(step, quest);
  expect((await admin.send(op.Review, { id: quest.id, approve: true })).errors).toMatchObject([
    { message: "You cannot review a quest that you hold.", extensions: { code: "FORBIDDEN" } },
  ]);
});

test("every filter narrows the list", async () => {
  const { id: gameId } = await admin.ok(op.CreateGame, game());
  const { author, taker, id } = await taken({ gameId, description: "Find the Émerald.", proof: "APPROVAL" });
  await taker.ok(op.Finish, { id });
  const spare = await postQuest(author);
  const ids = async (filter) =>
    pluck(await admin.ok(op.Quests, { filter: { authorId: author.id, ...filter }, orderBy: "NEWEST" }), "id");
  expect(await ids({ regionId: "1", rank: 0 })).toEqual([spare.id, id]);
  for (const filter of [
    { gameId },
    { takerId: taker.id },
    { status: "ACTIVE" },
    { awaitsReview: true },
    { search: "emerald" },
  ])
    expect(await ids(filter)).toEqual([id]);
  for (const filter of [{ rank: 1 }, { regionId: "2" }]) expect(await ids(filter)).toEqual([]);
});

test.each([
  [{ name: " " }, "BAD_USER_INPUT name"],
  [{ description: "" }, "BAD_USER_INPUT description"],
  [{ proof: "MATCH_WIN" }, "BAD_USER_INPUT gameId"],
  [{ regionId: "99" }, "NOT_FOUND"],
  [{ gameId: "x" }, "NOT_FOUND"],
])("%j cannot be posted", async (fields, outcome) => {
  expect(await admin.outcome(op.PostQuest, { input: { regionId: "1", name: "A", description: "B", ...fields } })).toBe(
    outcome,
  );
});

test("of 50 players who take one quest at once, one gets it", async () => {
  const quest = await postQuest(admin);
  expect(tally(await Promise.all((await hall.players(50)).map((player) => player.outcome(op.Take, quest))))).toEqual({
    OK: 1,
    CONFLICT: 49,
  });
});

test("one player who takes two at once gets one", async () => {
  const ada = await hall.player();
  const quests = [await postQuest(admin), await postQuest(admin)];
  expect(tally(await Promise.all(quests.map((quest) => ada.outcome(op.Take, quest))))).toEqual({ OK: 1, CONFLICT: 1 });
});

test("finishing five times at once pays once", async () => {
  const { taker, quest } = await taken();
  expect(tally(await Promise.all(Array.from({ length: 5 }, () => taker.outcome(op.Finish, quest))))).toEqual({
    OK: 1,
    CONFLICT: 4,
  });
  expect((await progress(taker)).score).toBe(500);
});

test.each(["Decline", "DeleteQuest"])("finishing races %s: one wins, and only a finish pays", async (rival) => {
  for (let round = 0; round < 6; round++) {
    const { author, taker, quest } = await taken();
    const steps = [
      () => taker.outcome(op.Finish, quest),
      () => (rival === "Decline" ? taker : author).outcome(op[rival], quest),
    ];
    const outcomes =
      round % 2
        ? await Promise.all(steps.map((step) => step()))
        : (await Promise.all(steps.toReversed().map((step) => step()))).reverse();
    expect(["OK CONFLICT", "CONFLICT OK", "NOT_FOUND OK"]).toContain(outcomes.join(" "));
    expect(await progress(taker)).toMatchObject({ score: outcomes[0] === "OK" ? 500 : 0, currentQuest: null });
  }
});

test("a failure between the status change and the payment leaves neither", async () => {
  const { taker, quest } = await taken();
  await hall.db.$executeRaw`ALTER TABLE score_entries ADD CONSTRAINT broken CHECK (false) NOT VALID`;
  const outcome = await taker.outcome(op.Finish, quest);
  await hall.db.$executeRaw`ALTER TABLE score_entries DROP CONSTRAINT broken`;
  expect(outcome).toBe("INTERNAL_SERVER_ERROR");
  expect(await taker.ok(op.GetQuest, quest)).toEqual(quest);
  expect(await progress(taker)).toMatchObject({ score: 0, scoreEntries: { nodes: [] } });
});

test("an approval racing the deletion of the taker's account is no error", async () => {
  const { author, taker, id } = await taken({ proof: "APPROVAL" });
  await taker.ok(op.Finish, { id });
  const [deleted, reviewed] = await Promise.all([
    taker.outcome(op.DeleteAccount, { password: PASSWORD }),
    author.outcome(op.Review, { id, approve: true }),
  ]);
  expect([deleted, reviewed, (await author.ok(op.GetQuest, { id })).status].join(" ")).toMatch(
    /^OK (OK FINISHED|CONFLICT AVAILABLE)$/,
  );
});

test("2 quests and 50 take the same number of statements", async () => {
  for (const player of await hall.players(50)) await player.ok(op.Take, await postQuest(admin));
  const query = `query ($n: Int!) { quests(orderBy: NEWEST, first: $n) { nodes { region { averageRank }
    taker { currentQuest { id } scoreEntries { totalCount nodes { points } } } } } }`;
  const count = async (n) => (await hall.statements(() => admin.ok(query, { n }))).length;
  expect(await count(50)).toBe(await count(2));
});

test("the operator chooses who posts and what ranks pay", async () => {
  const club = await startHall({ GUILDHALL_QUEST_POSTERS: "admins", GUILDHALL_QUEST_REWARDS: "0,1,2,3,4" });
  const [boss, ada] = [await club.admin(), await club.player()];
  expect(await ada.outcome(op.PostQuest, { input: { regionId: "1", name: "A", description: "B" } })).toBe("FORBIDDEN");
  for (const score of [0, 3]) {
    const quest = await postQuest(boss);
    await ada.ok(op.Take, quest);
    expect((await ada.ok(op.Finish, quest)).player.score).toBe(score);
    await boss.ok(op.Award, { playerId: boss.id, points: 8000 });
  }
});
