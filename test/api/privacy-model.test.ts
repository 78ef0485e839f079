import { expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { Random } from "../../src/engines/random.ts";
import * as op from "../support/generated/operations.ts";
import { startHall } from "../support/hall.ts";
import { STEPS, VIEW } from "../support/privacy-steps.ts";

// The rule: no one gains sight of a private thing except by an act of its own hosts or an admin, or by its code.

const STEP_COUNT = 220;
/** Series are where features meet most, so their steps come more often. */
const MIX = [
  ...Object.keys(STEPS),
  ...["createTournament", "addEntrants", "addEntrants", "pairRound", "openTable"],
  ...Array(2).fill(["makePrivate", "extend", "joinSeries", "setRegular", "addPlayer", "transfer", "stepDown"]).flat(),
];

const hostsOf = ({ ownerId, cohostIds }) => [ownerId, ...cohostIds].map(String);
const insidersOf = (series) => [
  ...hostsOf(series),
  ...series.members.filter(({ status }) => status === "REGULAR").map(({ playerId }) => String(playerId)),
];

class Model {
  sessions = [];
  /** Holds the private dates that their series has no say in. */
  privateAlone = new Set();
  /** Holds the id of the session that each secret was written for. */
  secrets = new Map();
  /** Holds for each member the sessions that they see, and the secrets that they have had a right to. */
  sight = new Map();
  /** A play outlives its session, so what was once public may still be read by a newcomer. */
  published = new Set();
  trail = [];

  constructor(readonly hall) {}

  async readSessions() {
    this.sessions = await this.hall.db.session.findMany({
      include: { series: { include: { members: true } } },
      orderBy: { id: "asc" },
    });
    for (const { id, visibility, series, ownerId } of this.sessions) {
      if (visibility === "PUBLIC") this.privateAlone.delete(id);
      else if (series?.visibility !== "PRIVATE" || series.ownerId !== ownerId) this.privateAlone.add(id);
    }
    const publicIds = this.sessions.filter(({ visibility }) => visibility === "PUBLIC").map(({ id }) => id);
    for (const [secret, id] of this.secrets) if (publicIds.includes(id)) this.published.add(secret);
  }

  async checkMember(member, mayGain) {
    const { data, errors } = await member.send(VIEW);
    expect(errors).toBeUndefined();
    const { seen: before = new Set(), known = new Set(this.published) } = this.sight.get(member) ?? {};
    const seen = new Set(data.sessions.nodes.map(({ id }) => Number(id)));
    const gained = this.sessions.filter(
      ({ id, visibility }) => visibility === "PRIVATE" && seen.has(id) && !before.has(id),
    );
    const story = `${this.trail.slice(-12).join("\n")}\nas member ${member.id} sees it`;
    expect(
      gained.filter((session) => !mayGain(session)).map(({ id }) => id),
      story,
    ).toEqual([]);

    for (const [secret, id] of this.secrets) if (seen.has(id) || before.has(id)) known.add(secret);
    expect(
      (JSON.stringify(data).match(/secret\d+/g) ?? []).filter((secret) => !known.has(secret)),
      story,
    ).toEqual([]);
    this.sight.set(member, { seen, known });
  }

  /** A stranger who has a series' code sees none of the dates that are private by themselves. */
  async checkCode(stranger, { publicId: id, inviteCode }) {
    const { sessions } = await stranger.ok(op.GetSeries, { id, inviteCode });
    expect(
      sessions.nodes.filter((date) => this.privateAlone.has(Number(date.id))),
      this.trail.slice(-12).join("\n"),
    ).toEqual([]);
  }
}

test.each([1, 2, 3])("no mix of actions shows a private thing to an outsider, seed %i", async (seed) => {
  const hall = await startHall();
  const [admin, stranger, members] = [await hall.admin(), await hall.player(), await hall.players(4)];
  const random = new Random([seed, 0x9e3779b9, 0x243f6a88, 0xb7e15162]);
  const [pick, flip] = [(items) => items[random.below(items.length)], () => random.below(2) === 0];
  const model = new Model(hall);
  let successes = 0;

  for (let count = 0; count < STEP_COUNT; count++) {
    const name = model.sessions.length < 5 ? "createSeries" : pick(MIX);
    const target = pick(model.sessions.slice(-9)) ?? { id: 0, ownerId: null, cohostIds: [] };
    // Most steps need a host, and a random member is seldom one.
    const host = members.find(({ id }) => id === String(target.ownerId));
    const actor = host && !/join|leave|reply|vote/.test(name) && random.below(5) > 0 ? host : pick(members);
    const other = pick(members.filter((member) => member !== actor));
    const step = STEPS[name]({
      ...{ hall, admin, actor, other, flip, id: target.id, playerId: other.id, seriesId: target.seriesId ?? "0" },
      visibility: random.below(3) === 0 ? "PRIVATE" : "PUBLIC",
      code: flip() ? target.inviteCode : target.series?.inviteCode,
      option: await hall.db.pollOption.findFirst({ orderBy: { id: flip() ? "desc" : "asc" } }),
      table: await hall.db.table.findFirst({ orderBy: { id: flip() ? "desc" : "asc" } }),
      tournament: await hall.db.tournament.findFirst({ where: { sessionId: target.id } }),
      pairing: await hall.db.pairing.findFirst({
        where: { round: { tournament: { sessionId: target.id } } },
        orderBy: { id: "desc" },
      }),
      at: (days) => hall.in(days * DAY),
      secret() {
        const secret = `secret${model.secrets.size}`;
        model.secrets.set(secret, target.id);
        return secret;
      },
    });
    const outcome = await (step.by ?? actor).outcome(...step.send);
    expect(outcome).toMatch(/^(OK|FORBIDDEN|NOT_FOUND|CONFLICT|SESSION_FULL|BAD_USER_INPUT)/);
    if (outcome !== "OK") continue;
    successes++;
    model.trail.push(`${actor.id}: ${name} ${JSON.stringify(step.send[1])}`);
    if (step.leaves) members[members.indexOf(step.leaves)] = await hall.player();
    if (step.sharesWithSeries) model.privateAlone.delete(target.id);

    const wasAlone = new Set(model.privateAlone);
    const before = new Map(model.sessions.map((session) => [session.id, session]));
    await model.readSessions();
    for (const member of members) {
      await model.checkMember(member, ({ id, series, inviteCode }) => {
        const isShared = series && !wasAlone.has(id);
        if (isShared && insidersOf(series).includes(member.id)) return true;
        if (!before.has(id)) return member === actor;
        if (member === actor && step.code && [inviteCode, isShared && series.inviteCode].includes(step.code))
          return true;
        const isInvited = member === other && step.invites && hostsOf(before.get(id)).includes(actor.id);
        return isInvited && (id === target.id || isShared);
      });
    }
    const series = model.sessions.find(({ seriesId }) => seriesId === target.seriesId)?.series;
    if (series?.inviteCode) await model.checkCode(stranger, series);
  }
  expect(successes).toBeGreaterThan(80);
});
