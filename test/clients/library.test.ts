import { GraphQLError, printSchema } from "graphql";
import { Ctx, Mutation, Query, Resolver } from "type-graphql";
import { expect, inject, onTestFinished, test } from "vitest";
import * as library from "../../src/index.ts";
import { Client } from "../support/client.ts";
import { createDatabase } from "../support/databases.ts";
import { decorate, onFirstParameter } from "../support/decorate.ts";
import * as op from "../support/generated/operations.ts";
import { account, openSession } from "../support/hall.ts";

let rolls = 0;

const Extras = decorate(
  class {
    greeting({ caller }) {
      return `Hello, ${caller.player.username}`;
    }
    motto() {
      throw new GraphQLError("There is none yet.", { extensions: { code: "NO_MOTTO" } });
    }
    dice() {
      return ++rolls;
    }
    roll() {
      return ++rolls;
    }
  },
  {
    greeting: [onFirstParameter(Ctx()), Query(() => String)],
    motto: [library.Public(), Query(() => String)],
    dice: [library.Secret(), Mutation(() => Number)],
    roll: [Mutation(() => Number)],
  },
  Resolver(),
);

async function start(options) {
  const database = await createDatabase(inject("workspace"));
  const settings = { ...database, PORT: "0", GUILDHALL_LOG_LEVEL: "silent" };
  const server = await library.createGuildhall({ settings, ...options });
  onTestFinished(() => server.stop());
  const guest = new Client({ url: await server.start() });
  const { token, player } = await guest.ok(op.SignUp, account());
  return { server, guest, member: Object.assign(new Client(guest.server, token), player) };
}

test("the package exports little, and a schema needs no database", () => {
  expect(Object.keys(library).sort()).toEqual([
    "PluginScope",
    "Public",
    "Secret",
    "badInput",
    "createGuildhall",
    "createSchema",
    "parseId",
    "parseLine",
    "types",
  ]);
  expect(printSchema(library.createSchema({ resolvers: [Extras] }))).toContain("greeting: String!");
  expect(printSchema(library.createSchema())).not.toContain("greeting");
});

test("two servers in one process have their own data, resolvers and listeners", async () => {
  const heard = [];
  const listeners = { "session.created": ({ session }) => heard.push(session.title) };
  const [extended, plain] = [await start({ resolvers: [Extras], listeners }), await start({})];
  expect(await extended.member.ok("{ greeting }")).toBe(`Hello, ${extended.member.username}`);
  expect(await extended.guest.outcome("{ greeting }")).toBe("UNAUTHENTICATED");
  expect(await extended.guest.outcome("{ motto }")).toBe("NO_MOTTO");
  expect(await plain.member.outcome("{ greeting }")).toBe("GRAPHQL_VALIDATION_FAILED");

  const keyed = extended.member.with({ "idempotency-key": "one" });
  expect([await keyed.ok("mutation { roll }"), await keyed.ok("mutation { roll }"), rolls]).toEqual([1, 1, 1]);
  const secret = extended.member.with({ "idempotency-key": "two" });
  expect([await secret.ok("mutation { dice }"), await secret.outcome("mutation { dice }"), rolls]).toEqual([
    2,
    "CONFLICT",
    2,
  ]);

  await openSession(plain.member, { title: "Plain" });
  await openSession(extended.member, { title: "Extended" });
  expect(heard).toEqual(["Extended"]);
  await extended.server.stop();
  await expect(extended.guest.send(op.About)).rejects.toThrow("fetch failed");
  expect((await plain.member.ok(op.Sessions)).totalCount).toBe(1);
});

test("a listener to a type in the log of changes gets its entry, also about a private session", async () => {
  const heard = [];
  const { member } = await start({ listeners: { "comment.posted": (change) => heard.push(change) } });
  const { id } = await openSession(member, { visibility: "PRIVATE" });
  await member.ok(op.PostComment, { id, text: "Hush" });
  const entry = {
    type: "comment.posted",
    id: 1,
    subjectId: "Q29tbWVudDox",
    actor: { username: member.username },
    at: expect.any(Date),
  };
  await expect.poll(() => heard).toMatchObject([entry]);
});
