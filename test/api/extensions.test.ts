import "reflect-metadata";
import { GraphQLError } from "graphql";
import {
  Arg,
  Authorized,
  createUnionType,
  Ctx,
  Field,
  FieldResolver,
  InputType,
  Mutation,
  ObjectType,
  Query,
  Resolver,
  UseMiddleware,
} from "type-graphql";
import { beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { Public } from "../../src/graphql/guard.ts";
import { RUNS_BEFORE_COMPILING } from "../../src/graphql/operation/executor.ts";
import { PlayerType } from "../../src/api/players/player.type.ts";
import { createSchema } from "../../src/index.ts";
import { SECOND } from "../../src/common/clock.ts";
import { parseInput } from "../../src/common/input.ts";
import { handleInTransaction, JobQueue } from "../../src/domain/core/jobs.ts";
import { Client } from "../support/client.ts";
import { decorate, onFirstParameter } from "../support/decorate.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const text = [() => String, { nullable: true }] as const;

const Survey = decorate(
  class Survey {
    open: string;
  },
  {
    open: [Field(...text)],
    forMembers: [Authorized(), Field(...text)],
    forAdmins: [Authorized("ADMIN"), Field(...text)],
  },
  ObjectType(),
);
const Job = decorate(
  class Job {
    id: string;
  },
  {
    id: [Field(...text)],
    payload: [Authorized("ADMIN"), Field(...text)],
    queue: [UseMiddleware(async (_data, next) => (await next()).toUpperCase()), Field(...text)],
    attempts: [Field(() => String, { name: "tries" })],
    later: [Field(...text)],
  },
  ObjectType(),
);
const Community = decorate(
  class Community {
    setupCode: string;
  },
  { setupCode: [Field(...text)] },
  Authorized("ADMIN"),
  ObjectType(),
);
const Either = createUnionType({ name: "Either", types: () => [Survey, Job], resolveType: () => "Survey" });
const NoteInput = decorate(
  class NoteInput {
    known: string;
  },
  { known: [Field(...text)], forgotten: [Field(...text)] },
  InputType(),
);

const ExtraResolver = decorate(
  class {
    report = () => ({ open: "a", forMembers: "b", forAdmins: "c" });
    job = () => ({ id: "a", payload: "b", queue: "c", attempts: "d", later: Promise.resolve("e") });
    either = () => ({ open: "g" });
    communityRow = () => ({ setupCode: "f" });
    callerName = ({ caller }) => caller.player.username;
    note = (input) => parseInput(z.strictObject({ known: z.string().optional() }), input).known;
    teapot() {
      throw new GraphQLError("Short and stout.", { extensions: { code: "TEAPOT" } });
    }
    auditMark = () => "checked";
  },
  {
    report: [Public(), Query(() => Survey)],
    job: [Query(() => Job)],
    either: [Query(() => Either)],
    communityRow: [Query(() => Community)],
    callerName: [onFirstParameter(Ctx()), Query(() => String)],
    note: [onFirstParameter(Arg("input", () => NoteInput)), Mutation(...text)],
    teapot: [Query(...text)],
    auditMark: [Authorized("ADMIN"), FieldResolver(...text)],
  },
  Resolver(() => PlayerType),
);

let seen = [];
let watchesFields = false;
const note = (name) => async () => void seen.push(name);
const plugin = {
  requestDidStart: async () => ({
    didResolveSource: note("source"),
    parsingDidStart: note("parse"),
    validationDidStart: note("validate"),
    didResolveOperation: note("operation"),
    async executionDidStart({ contextValue }) {
      seen.push(`execute as ${contextValue.caller?.player.username}`);
      const willResolveField = ({ info }) => void seen.push(info.fieldName);
      return { executionDidEnd: note("executed"), ...(watchesFields && { willResolveField }) };
    },
    didEncounterErrors: async ({ errors }) => void seen.push(`error: ${errors[0].message}`),
    willSendResponse: note("send"),
  }),
};

const greetings = new JobQueue<{ playerId: number }>("greetings");
const handled = [];
const feature = {
  listeners: {
    async "seat.joined"(tx, { session, playerId, status }, { clock }) {
      if (session.title === "Greeted") await greetings.add(tx, { payload: { playerId }, runAt: clock() });
      if (session.title === "Vetoed") throw new Error("The listener has failed.");
      seen.push(`${status} with ${session.playerCount} seated`);
    },
  },
  afterCommit: {
    "seat.joined": ({ session }) => void seen.push(`committed ${session.title}`),
    "seat.left"() {
      throw new Error("Too late to matter.");
    },
  },
  workers: [
    handleInTransaction(greetings, {
      what: "greeting",
      interval: SECOND,
      retryDelay: (attempts) => (attempts < 2 ? 10 * SECOND : null),
      async handle(tx, { payload: { playerId } }) {
        const { username } = await tx.player.update({ where: { id: playerId }, data: { name: "Greeted" } });
        handled.push(username);
        if (username === "shy") throw new Error("Not now.");
      },
    }),
  ],
};

const hall = useHall({}, { features: [{ ...feature, resolvers: [ExtraResolver], apolloPlugins: [plugin] }] });
let admin, ada;
beforeAll(async () => ([admin, ada] = [await hall.admin(), await hall.player("ada")]));

async function seenDuring(work) {
  seen = [];
  await work();
  return seen;
}

describe("an Apollo plugin", () => {
  test("sees every phase, and the caller", async () => {
    expect(await seenDuring(() => ada.ok("query Phases { me { id } }"))).toEqual([
      "source",
      "parse",
      "validate",
      "operation",
      "execute as ada",
      "executed",
      "send",
    ]);
  });

  test.each([
    ["{ me {", "error: Syntax Error"],
    ["{ nothing }", 'error: Cannot query field "nothing"'],
    ["{ games(first: 101) { totalCount } }", "error: first must be from"],
    ['mutation { joinSession(id: "0") { id } }', "error: There is no such session"],
  ])("sees the error in %s", async (query, error) => {
    expect((await seenDuring(() => ada.send(query))).filter((line) => line.startsWith("error"))).toEqual([
      expect.stringContaining(error),
    ]);
  });

  test("sees each field, also of a query that was compiled before it asked", async () => {
    const run = () => seenDuring(() => ada.ok("query Fields { me { username } }"));
    for (let runs = 0; runs < 10 * RUNS_BEFORE_COMPILING; runs++) await run();
    watchesFields = true;
    for (let runs = 0; runs < 10 * RUNS_BEFORE_COMPILING; runs++)
      expect(await run()).toEqual(expect.arrayContaining(["me", "username"]));
    watchesFields = false;
  });
});

describe("an added resolver", () => {
  test("is closed to guests unless it is public, and finds the caller in its context", async () => {
    expect([await hall.guest.outcome("{ callerName }"), await ada.ok("{ callerName }")]).toEqual([
      "UNAUTHENTICATED",
      "ada",
    ]);
  });

  test("leaves no field behind in another schema of this process", () => {
    expect(createSchema().getType("Player").getFields()).not.toHaveProperty("auditMark");
  });

  test("@Authorized guards a plain field with the usual codes", async () => {
    const outcomes = (client) =>
      Promise.all(["open", "forMembers", "forAdmins"].map((name) => client.outcome(`{ report { ${name} } }`)));
    expect(await outcomes(hall.guest)).toEqual(["OK", "UNAUTHENTICATED", "UNAUTHENTICATED"]);
    expect(await outcomes(new Client(hall, "wrong"))).toEqual(["OK", "UNAUTHENTICATED", "UNAUTHENTICATED"]);
    expect(await outcomes(ada)).toEqual(["OK", "OK", "FORBIDDEN"]);
    expect(await outcomes(admin)).toEqual(["OK", "OK", "OK"]);
  });

  test("a field of a model keeps its guard, middleware, other name or promise, compiled or not", async () => {
    const query = "{ job { id payload queue tries later } communityRow { setupCode } }";
    const job = { id: "a", queue: "C", tries: "d", later: "e" };
    for (let runs = 0; runs < 10 * RUNS_BEFORE_COMPILING; runs++) {
      expect([(await admin.send(query)).data, (await ada.send(query)).data]).toEqual([
        { job: { ...job, payload: "b" }, communityRow: { setupCode: "f" } },
        { job: { ...job, payload: null }, communityRow: { setupCode: null } },
      ]);
    }
  });

  test("its union is answered, however often it is asked for", async () => {
    for (let runs = 0; runs < 10 * RUNS_BEFORE_COMPILING; runs++)
      expect(await ada.ok("{ either { ... on Survey { open } } }")).toEqual({ open: "g" });
  });

  test("@Authorized follows a login, and each subscriber", async () => {
    const logIn = ({ username }) =>
      `mutation { logIn(login: "${username}", password: "${PASSWORD}") { player { auditMark } } }`;
    expect([await hall.guest.outcome(logIn(admin)), await admin.outcome(logIn(ada))]).toEqual(["OK", "FORBIDDEN"]);

    const { id } = await openSession(ada);
    const query = `subscription { sessionChanged(id: ${id}) { owner { auditMark } } }`;
    const streams = [admin, ada].map((player) => connect(player).subscribe(query));
    await Promise.all(streams.map((stream) => stream.next()));
    await ada.ok(op.UpdateSession, { id, input: { capacity: 9 } });
    const updates = await Promise.all(streams.map((stream) => stream.next()));
    expect(updates.map(({ data }) => data.sessionChanged.owner.auditMark)).toEqual(["checked", null]);
  });

  test("can answer with a GraphQLError of its own", async () => {
    expect((await ada.send("{ teapot }")).errors).toMatchObject([
      { message: "Short and stout.", extensions: { code: "TEAPOT" } },
    ]);
  });

  test("an input field that its zod schema lacks is an error, and the log names it", async () => {
    expect(await ada.ok('mutation { note(input: { known: "a" }) }')).toBe("a");
    expect(await ada.outcome('mutation { note(input: { forgotten: "b" }) }')).toBe("INTERNAL_SERVER_ERROR");
    expect(JSON.stringify(hall.logs)).toContain("No zod schema handles the input forgotten");
  });
});

describe("an added feature", () => {
  const heard = async (work) => (await seenDuring(work)).filter((line) => /^(SEATED|WAITING|committed)/.test(line));

  test("hears of a join in its transaction and after it, and a failure after it is only logged", async () => {
    const session = await openSession(admin, { title: "Heard" });
    expect(await heard(() => ada.ok(op.Join, session))).toEqual(["SEATED with 2 seated", "committed Heard"]);
    expect(await ada.outcome(op.Leave, session)).toBe("OK");
    expect(hall.logs).toContainEqual(expect.objectContaining({ msg: "a listener failed", event: "seat.left" }));
  });

  test("undoes the write when it fails in the transaction", async () => {
    const session = await openSession(admin, { title: "Vetoed" });
    expect(await heard(async () => expect(await ada.outcome(op.Join, session)).toBe("INTERNAL_SERVER_ERROR"))).toEqual(
      [],
    );
    expect(await hall.db.participant.count({ where: { sessionId: Number(session.id) } })).toBe(1);
  });

  test("has a failing job undone, retried and given up by its own rule, while the queue goes on", async () => {
    const session = await openSession(admin, { title: "Greeted" });
    for (const name of ["shy", "bold"]) await (await hall.player(name)).ok(op.Join, session);
    const handledAfter = async (seconds) => {
      hall.advance(seconds * SECOND);
      await hall.runWorkers();
      return handled.splice(0);
    };
    expect([await handledAfter(0), await handledAfter(9), await handledAfter(1), await handledAfter(60)]).toEqual([
      ["shy", "bold"],
      [],
      ["shy"],
      [],
    ]);
    expect(await hall.db.player.findMany({ where: { name: "Greeted" } })).toMatchObject([{ username: "bold" }]);
    expect(hall.logs).toContainEqual(expect.objectContaining({ msg: "greeting given up", reason: "Not now." }));
  });
});
