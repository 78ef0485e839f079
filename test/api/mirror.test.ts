import { chunk, difference, lowerFirst } from "es-toolkit";
import { parse } from "graphql";
import { expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { nodeIdOf, readNodeId } from "../../src/common/id.ts";
import { Random } from "../../src/engines/random.ts";
import { textOf } from "../support/client.ts";
import { startHall } from "../support/hall.ts";
import { CHANGES, endOfLog } from "../support/log-reader.ts";
import { MIRRORED, MORE_STEPS, UNMIRRORED, UNMIXED } from "../support/mirror-steps.ts";
import { STEPS } from "../support/privacy-steps.ts";

const ALL_STEPS = { ...STEPS, ...MORE_STEPS };
/** Steps that make things come more often than those that end them. */
const MAKING =
  "createGame comment createPoll openPoll logTogether postQuest takeQuest join voteYes beginNow setGame confirmPlay announce announceToSeries openTable joinTable createTournament enterAll pairRound reportResult createLeague".split(
    " ",
  );
const MIX = [...difference(Object.keys(ALL_STEPS), ["wait"]), ...MAKING, ...MAKING];
const TABLES =
  "player region game genre guest participant comment poll pollOption play playResult playDisowning quest match announcement table tournament entrant pairing league".split(
    " ",
  );

const FIELDS = Object.entries(MIRRORED)
  .map(([type, fields]) => `... on ${type} { ${fields} }`)
  .join(" ");

/** Reads every row of these types that the member can see, without the log. */
async function readAll(hall, member, types = Object.keys(MIRRORED)) {
  const found = new Map();
  for (const type of types) {
    const ids = (await hall.db[lowerFirst(type)].findMany()).map(({ id }) => nodeIdOf(type, id));
    for (const some of chunk(ids, 20)) {
      const nodes = await member.ok(`query ($some: [ID!]!) { nodes(nodeIds: $some) { ${FIELDS} } }`, { some });
      for (const [index, node] of nodes.entries()) if (node) found.set(some[index], node);
    }
  }
  return found;
}

class Mirror {
  things = new Map();

  constructor(
    readonly hall,
    readonly reader,
    public cursor,
  ) {}

  /** Reads one page, and returns whether more follow. */
  async readPage(first) {
    const { nodes, pageInfo } = await this.reader.ok(CHANGES(`type subjectId subject { ${FIELDS} }`), {
      after: this.cursor,
      first,
    });
    for (const { type, subjectId, subject } of nodes) {
      const stale = { "game.stale": "Game", "play.stale": "Play" }[type];
      if (stale) for (const entry of await readAll(this.hall, this.reader, [stale])) this.things.set(...entry);
      else if (!subject) this.things.delete(subjectId);
      else if (readNodeId(subjectId).type in MIRRORED) this.things.set(subjectId, subject);
    }
    this.cursor = pageInfo.endCursor;
    return pageInfo.hasNextPage;
  }
}

const byName = (things) => Object.fromEntries(Array.from(things, ([id, thing]) => [atob(id), thing]));

test.each([1, 2])(
  "a mirror that is built from the log equals the club, seed %i",
  { timeout: 240_000 },
  async (seed) => {
    const hall = await startHall();
    const [admin, stranger, members] = [await hall.admin(), await hall.player(), await hall.players(4)];
    const random = new Random([seed, 0x9e3779b9, 0x243f6a88, 0xb7e15162]);
    const [pick, flip] = [(items) => items[random.below(items.length)], () => random.below(2) === 0];
    const mirrors = [];
    for (const reader of [stranger, admin])
      mirrors.push(
        Object.assign(new Mirror(hall, reader, await endOfLog(reader)), { things: await readAll(hall, reader) }),
      );
    const [trail, sent] = [[], new Set()];
    const names = [
      ...MAKING,
      ...[0, 1].flatMap(() =>
        MIX.map((name) => [random.below(1000), name])
          .sort(([a], [b]) => a - b)
          .map(([, name]) => name),
      ),
    ];

    for (const [count, wanted] of names.entries()) {
      const sessions = await hall.db.session.findMany({ include: { series: true }, orderBy: { id: "asc" } });
      const name = sessions.length < 4 ? "createSeries" : wanted;
      const target = pick(sessions.slice(-6)) ?? { id: 0 };
      const as = (id) => members.find((member) => member.id === String(id)) ?? pick(members);
      const actor = /^(join|leave|reply|vote)/.test(name) ? pick(members) : as(target.ownerId);
      const other = pick(members.filter((member) => member !== actor));
      const some = {};
      for (const table of TABLES) {
        const rows = (await hall.db[table].findMany()).filter((row) => !row.engine || table === "match");
        some[table] = pick(
          rows
            .sort(
              (a, b) =>
                (a.id ?? a.playId ?? a.sessionId) - (b.id ?? b.playId ?? b.sessionId) || a.playerId - b.playerId,
            )
            .slice(-4),
        ) ?? { id: 0, playId: 0 };
        if (table === "game") some.keptGame = pick(rows) ?? { id: 0 };
      }
      const step = ALL_STEPS[name]({
        ...{
          hall,
          admin,
          actor,
          other,
          flip,
          as,
          some,
          id: target.id,
          playerId: other.id,
          seriesId: target.seriesId ?? "0",
        },
        ...{
          word: `word${count}`,
          secret: () => `word${count}`,
          option: some.pollOption,
          table: some.table,
          tournament: some.tournament,
          pairing: some.pairing,
          at: (days) => hall.in(days * DAY),
        },
        visibility: random.below(3) === 0 ? "PRIVATE" : "PUBLIC",
        code: flip() ? target.inviteCode : target.series?.inviteCode,
      });
      if (step.file)
        expect((await actor.fetch("/import?into=plays", { method: "POST", body: step.file })).status).toBe(200);
      else {
        sent.add(parse(textOf(step.send[0])).definitions[0].selectionSet.selections[0].name.value);
        const outcome = await (step.by ?? actor).outcome(...step.send);
        expect(outcome, name).toMatch(/^(OK|FORBIDDEN|NOT_FOUND|CONFLICT|SESSION_FULL|BAD_USER_INPUT)/);
        if (outcome !== "OK") continue;
      }
      trail.push(`${actor.id}: ${name} ${JSON.stringify(step.send?.[1] ?? step.send?.[0])}`);
      if (step.leaves) {
        members[members.indexOf(step.leaves)] = await hall.player();
        // The tests' players are written straight to the database, and so are in the log only once they act.
        for (const member of members)
          await member.ok(`mutation { updateProfile(input: { bio: "Since ${count}" }) { id } }`);
      }
      if (trail.length === 100) await hall.restart();

      // Each reader is down, or stops halfway, or catches up.
      for (const mirror of mirrors) {
        if (random.below(3) === 0) await mirror.readPage(1);
        if (random.below(mirror.reader === admin ? 8 : 2) > 0 && count < names.length - 5) continue;
        while (await mirror.readPage(1 + random.below(20)));
        expect(byName(mirror.things), trail.slice(-6).join("\n")).toEqual(byName(await readAll(hall, mirror.reader)));
      }
    }
    expect(trail.length).toBeGreaterThan(names.length / 2);
    const { fields } = await stranger.ok('{ __type(name: "Mutation") { fields { name } } }');
    expect(
      difference(
        fields.map(({ name }) => name),
        [...sent, ...UNMIRRORED, ...UNMIXED],
      ),
    ).toEqual([]);
  },
);
