import fc from "fast-check";
import { expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, postQuest, useHall } from "../support/hall.ts";

const hall = useHall();

/** The rules again, in a few lines: each step returns the code that the server should give. */
const STEPS = {
  Take(player, quest, quests) {
    if (quest.author === player) return "FORBIDDEN";
    if (quest.status !== "AVAILABLE" || quests.some((held) => held.status === "ACTIVE" && held.taker === player))
      return "CONFLICT";
    Object.assign(quest, { status: "ACTIVE", taker: player });
  },
  Decline: (player, quest) => asTaker(player, quest) ?? free(quest),
  Finish: (player, quest) =>
    asTaker(player, quest) ??
    (quest.awaitsReview ? "CONFLICT" : quest.needsApproval ? void (quest.awaitsReview = true) : pay(quest)),
  Review: (player, quest, _quests, approve) =>
    asAuthor(player, quest) ??
    (!quest.awaitsReview ? "CONFLICT" : approve ? pay(quest) : void (quest.awaitsReview = false)),
  Release: (player, quest) => asAuthor(player, quest) ?? (quest.status === "ACTIVE" ? free(quest) : "CONFLICT"),
  DeleteQuest: (player, quest) =>
    asAuthor(player, quest) ?? (quest.status === "FINISHED" ? "CONFLICT" : void (quest.status = "GONE")),
};

const asTaker = (player, quest) =>
  quest.status !== "ACTIVE" ? "CONFLICT" : quest.taker === player ? undefined : "FORBIDDEN";
const asAuthor = (player, quest) => (quest.author === player ? undefined : "FORBIDDEN");
const free = (quest) => void Object.assign(quest, { status: "AVAILABLE", taker: null, awaitsReview: false });

function pay(quest) {
  Object.assign(quest, { status: "FINISHED", awaitsReview: false });
  quest.taker.score += quest.reward;
}

function forget(player, quests) {
  for (const quest of quests) {
    if (quest.author === player)
      Object.assign(quest, { author: null }, quest.status === "FINISHED" ? {} : { status: "GONE" });
    if (quest.taker === player && quest.status === "ACTIVE") free(quest);
    if (quest.taker === player) quest.taker = null;
  }
}

const action = fc.record({
  kind: fc.constantFrom(
    ...Object.keys(STEPS),
    "Post",
    "Post",
    "Take",
    "Take",
    "Take",
    "Finish",
    "Finish",
    "Finish",
    "Review",
    "Award",
    "DeleteAccount",
  ),
  who: fc.nat(2),
  back: fc.nat(1),
  flag: fc.boolean(),
  points: fc.constantFrom(-3000, 2000, 6000),
});

test("random sequences of actions agree with the model", async () => {
  const admin = await hall.admin();
  const newPlayer = async () => Object.assign(await hall.player(), { score: 0 });
  const seen = new Set();

  const agrees = async (actions) => {
    const players = [await newPlayer(), await newPlayer(), await newPlayer()];
    const { id: regionId } = await admin.ok(op.CreateRegion, { name: players[0].username });
    const quests = [];
    for (const { kind, who, back, flag, points } of actions) {
      const quest = quests.at(-1 - back);
      // Left to chance, the right player would seldom take the step.
      const player =
        (who > 0 && { Finish: quest?.taker, Decline: quest?.taker, Review: quest?.author }[kind]) || players[who];
      if (kind === "Post" || !quest) {
        const { id } = await postQuest(player, { regionId, proof: flag ? "APPROVAL" : "HONOR" });
        const reward = 500 * Math.min(5, Math.max(1, Math.ceil(player.score / 2500)));
        quests.push({
          id,
          reward,
          author: player,
          taker: null,
          status: "AVAILABLE",
          awaitsReview: false,
          needsApproval: flag,
        });
      } else if (kind === "Award") {
        await admin.ok(op.Award, { playerId: player.id, points });
        player.score = Math.max(0, player.score + points);
      } else if (kind === "DeleteAccount") {
        await player.ok(op.DeleteAccount, { password: PASSWORD });
        forget(player, quests);
        players[who] = await newPlayer();
      } else {
        const expected = quest.status === "GONE" ? "NOT_FOUND" : (STEPS[kind](player, quest, quests, flag) ?? "OK");
        expect(await player.outcome(op[kind], { id: quest.id, approve: flag })).toBe(expected);
        if (expected === "OK") seen.add(kind);
      }
    }

    const ref = (player) => player && { id: player.id };
    expect((await admin.ok(op.Quests, { filter: { regionId } })).nodes).toMatchObject(
      quests
        .filter(({ status }) => status !== "GONE")
        .map(({ id, status, reward, awaitsReview, author, taker }) => ({
          id,
          status,
          reward,
          awaitsReview,
          author: ref(author),
          taker: ref(taker),
        })),
    );
    for (const player of players) {
      const { score, scoreEntries, currentQuest } = await admin.ok(op.GetProgress, { id: player.id });
      expect([score, scoreEntries.nodes.reduce((sum, { points }) => sum + points, 0)]).toEqual([
        player.score,
        player.score,
      ]);
      expect(currentQuest?.id).toBe(quests.find(({ status, taker }) => status === "ACTIVE" && taker === player)?.id);
    }
  };

  await fc.assert(fc.asyncProperty(fc.array(action, { minLength: 40, maxLength: 40 }), agrees), {
    seed: 3,
    numRuns: 12,
    endOnFailure: true,
  });
  expect([...seen].sort()).toEqual(Object.keys(STEPS).sort());
});
