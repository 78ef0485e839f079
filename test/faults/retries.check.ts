import { expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { serve } from "../support/process.ts";
import { startProxy } from "../support/proxy.ts";
import { kill, signUp, via } from "./community.ts";
import { startPostgres } from "./postgres.ts";

const KEY = { "idempotency-key": "the one key" };

test("after a kill between commit and reply, a repeat on another server changes nothing", async () => {
  const { env, hold, query } = await startPostgres();
  const [doomed, other] = [await serve(env), await serve(env)];
  const admin = await signUp(doomed);
  const award = { playerId: admin.id, points: 10 };
  const entries = () => query("SELECT points FROM score_entries");

  // The reply's fields are read after the commit, and this lock holds them up.
  const request =
    'mutation ($playerId: ID!, $points: Int!) { awardPoints(playerId: $playerId, points: $points, reason: "x") { score sessions { totalCount } } }';
  const release = await hold("LOCK participants IN ACCESS EXCLUSIVE MODE");
  const unanswered = admin
    .with(KEY)
    .send(request, award)
    .catch(() => "no reply");
  await expect.poll(entries).toHaveLength(1);
  await kill(doomed);
  await release();
  expect(await unanswered).toBe("no reply");

  expect(await via(other, admin).with(KEY).ok(request, award)).toEqual({ score: 10, sessions: { totalCount: 0 } });
  expect(await entries()).toEqual([{ points: 10 }]);
});

test("when the database's answer to a commit is lost, the request finds its own record", async () => {
  const { env, query } = await startPostgres();
  const proxy = await startProxy(env.DATABASE_URL);
  const admin = await signUp(await serve({ DATABASE_URL: proxy.url }));
  proxy.loseReplyTo(/idempotency_records.*COMMIT/s);
  for (let attempt = 0; attempt < 2; attempt++)
    expect(await admin.with(KEY).outcome(op.Award, { playerId: admin.id, points: 10 })).toBe("OK");
  expect(proxy.hasLostReply()).toBe(true);
  expect(await query("SELECT points FROM score_entries")).toEqual([{ points: 10 }]);
});
