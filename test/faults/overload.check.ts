import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { MAX_BODY_BYTES } from "../../src/graphql/operation/limits.ts";
import { Client, tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { game } from "../support/hall.ts";
import { serve } from "../support/process.ts";
import { NO_RATE_LIMIT, readiness, signUp } from "./community.ts";
import { startPostgres } from "./postgres.ts";

const METRICS_TOKEN = "a-token-for-reading-the-metrics";
const MAX_GROWTH = 300 * 2 ** 20;
const SHED = "UNAVAILABLE: The server is overloaded, and did nothing. Try again shortly.";
/** What an admitted operation gets if a slow machine keeps it waiting for too long. */
const BUSY = "UNAVAILABLE: The database is away or busy. Try again shortly.";

const outcomeOf = ({ errors }) => (errors ? `${errors[0].extensions.code}: ${errors[0].message}` : "OK");

async function setUp(env = {}) {
  const postgres = await startPostgres();
  const server = await serve({ ...postgres.env, ...NO_RATE_LIMIT, ...env, GUILDHALL_METRICS_TOKEN: METRICS_TOKEN });
  const player = await signUp(server);

  async function metric(name) {
    const text = await (await new Client(server, METRICS_TOKEN).fetch("/metrics")).text();
    return Number(new RegExp(`^${name} (.+)$`, "m").exec(text)[1]);
  }

  /** Sends `count` requests that cannot finish before `release`, of which the server has room for `room`. */
  async function flood({ count, room, send, release }) {
    const memory = () => metric("process_resident_memory_bytes");
    const before = await memory();
    const early = [];
    const replies = Array.from({ length: count }, async (_, index) => {
      const outcome = await send(index).then(outcomeOf, String);
      early.push(outcome);
      return outcome;
    });
    await expect.poll(() => early.length, { timeout: 40_000 }).toBeGreaterThanOrEqual(count - room);
    const during = await memory();
    expect(await metric("guildhall_operations_in_progress")).toBeLessThanOrEqual(room);
    expect(early).toContain(SHED);

    await release();
    const outcomes = await Promise.all(replies);
    expect(Math.max(during, await memory()) - before, "growth of memory").toBeLessThan(MAX_GROWTH);
    const { OK = 0, [SHED]: _shed, [BUSY]: _busy, ...unexpected } = tally(outcomes);
    expect(unexpected).toEqual({});
    expect(OK).toBeLessThanOrEqual(room);
    expect(await metric("guildhall_operations_in_progress")).toBe(0);
    expect(await readiness(server)).toBe(200);
    expect(outcomeOf(await send(count))).toBe("OK");
    return outcomes;
  }

  return { postgres, server, player, flood };
}

test("too many operations are shed, and a shed write does nothing", { timeout: 120_000 }, async () => {
  const { postgres, player, flood } = await setUp();
  const isWrite = (index) => index % 50 === 1;
  const outcomes = await flood({
    count: 2000,
    room: 1000,
    send: (index) =>
      isWrite(index)
        ? player.send(op.CreateGame, game({ name: String(index) }))
        : player.send("{ games(first: 1) { nodes { id } } }"),
    release: await postgres.hold("LOCK games"),
  });
  const stored = await postgres.query('SELECT name::int FROM games WHERE "creatorId" IS NOT NULL ORDER BY 1');
  expect(stored).toEqual(outcomes.flatMap((outcome, name) => (isWrite(name) && outcome === "OK" ? [{ name }] : [])));
});

test("costly operations are shed long before there are many", { timeout: 120_000 }, async () => {
  // With fewer connections than blocked operations, the rest would wait for their token check, before any cost counts.
  const { postgres, player, flood } = await setUp({ GUILDHALL_POOL_SIZE: "60" });
  // It costs a little over 40,000.
  const costly = "{ sessions(first: 100) { nodes { players(first: 100) { nodes { id name username role } } } } }";
  await flood({ count: 200, room: 50, send: () => player.send(costly), release: await postgres.hold("LOCK sessions") });
});

test("large bodies that stall are shed rather than kept in memory", { timeout: 120_000 }, async () => {
  const { server, player, flood } = await setUp();
  const body = Buffer.from(JSON.stringify({ query: "{ about { name } }" }).padEnd(MAX_BODY_BYTES));
  let resume;
  const resumed = new Promise((resolve) => (resume = resolve));

  async function send() {
    const headers = { "content-type": "application/json", "content-length": body.length };
    const upload = request(`${server.url}/graphql`, { method: "POST", headers }).on("error", () => {});
    upload.write(body.subarray(0, -1));
    resumed.then(() => upload.end(body.subarray(-1)));
    return json((await once(upload, "response"))[0]);
  }

  async function release() {
    expect(await player.outcome(op.Me), "a small request meanwhile").toBe("OK");
    resume();
  }

  await flood({ count: 600, room: 64, send, release });
});
