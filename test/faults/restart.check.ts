import { expect, test } from "vitest";
import { SECOND } from "../../src/common/clock.ts";
import * as op from "../support/generated/operations.ts";
import { openSession } from "../support/hall.ts";
import { connect } from "../support/socket.ts";
import { NO_RATE_LIMIT, readiness, serveTwice, via } from "./community.ts";
import { SHUTDOWNS, startPostgres } from "./postgres.ts";
import { prepareLoad } from "./write-load.ts";

/** Half of the pool's timeout, which a request must not have to wait for. */
const QUICKLY = 5 * SECOND;

test("PostgreSQL restarts under load, and service and subscriptions resume unaided", { timeout: 180_000 }, async () => {
  const postgres = await startPostgres();
  const servers = await serveTwice({ ...postgres.env, ...NO_RATE_LIMIT });
  const { admin, start, expectIntact } = await prepareLoad(servers[0]);
  const { id } = await openSession(admin);
  const streams = await Promise.all(
    servers.map((server) => connect(via(server, admin)).listen(op.SessionChanged, { id })),
  );
  const writing = start(servers[0]);
  await writing.progress();

  for (const [title, signal] of Object.entries(SHUTDOWNS)) {
    await postgres.stop(signal);
    for (const server of servers) {
      const askedAt = performance.now();
      expect(await via(server, admin).outcome(op.Me)).toBe("UNAVAILABLE");
      expect(await readiness(server)).toBe(503);
      expect(performance.now() - askedAt).toBeLessThan(QUICKLY);
      expect((await via(server, admin).fetch("/healthz")).status).toBe(200);
    }

    await postgres.start();
    for (const server of servers) await expect.poll(() => readiness(server)).toBe(200);
    await admin.ok(op.UpdateSession, { id, input: { title } });
    for (const { results } of streams) await expect.poll(() => results.at(-1)?.data?.sessionChanged.title).toBe(title);
    await writing.progress();
  }

  expect(await writing.stop()).toEqual(new Set(["OK", "UNAVAILABLE"]));
  expect(writing.answers.filter(({ code, milliseconds }) => code !== "OK" && milliseconds > QUICKLY)).toEqual([]);
  await expectIntact(postgres.query);
});
