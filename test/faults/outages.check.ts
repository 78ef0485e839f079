import { execFileSync } from "node:child_process";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { SECOND } from "../../src/common/clock.ts";
import { Client, pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account, game, openSession, PASSWORD } from "../support/hall.ts";
import { times } from "../support/hostile.ts";
import { serve } from "../support/process.ts";
import { startProxy } from "../support/proxy.ts";
import { connect } from "../support/socket.ts";
import { readiness, signUp, via } from "./community.ts";
import { SHUTDOWNS, startPostgres } from "./postgres.ts";

/** Every way to reach the database, more of them at once than there are connections. */
async function expectUnavailable(server, player, id) {
  const logIn = { login: player.username, password: PASSWORD };
  const startedAt = performance.now();
  const outcomes = await Promise.all([
    ...Array.from({ length: 30 }, () => player.outcome(op.CreateGame, game())),
    ...Array.from({ length: 5 }, () => new Client(server).outcome(op.LogIn, logIn)),
    new Client(server).outcome(op.SignUp, account()),
    new Client(server).outcome(op.Regions),
    player.outcome(`mutation { ${times(10, (n) => `a${n}: leaveSession(id: ${id}) { id }`)} }`),
  ]);
  expect(new Set(outcomes)).toEqual(new Set(["UNAVAILABLE"]));
  expect(await readiness(server)).toBe(503);
  expect(performance.now() - startedAt).toBeLessThan(20 * SECOND);
}

async function behindProxy() {
  const postgres = await startPostgres();
  const proxy = await startProxy(postgres.env.DATABASE_URL);
  const [server, other] = [await serve({ DATABASE_URL: proxy.url }), await serve(postgres.env)];
  const player = await signUp(server);
  const { id } = await openSession(player);
  const stream = await connect(player).listen(op.SessionChanged, { id });
  // This fills the pool, so that there are idle connections to lose.
  await Promise.all(Array.from({ length: 10 }, () => new Client(server).ok(op.SignUp, account())));

  async function expectRecovery() {
    const isWhole = async () => {
      const [{ rowCount }] = await postgres.query(
        "SELECT count(*)::int AS \"rowCount\" FROM pg_stat_activity WHERE query LIKE '%heartbeat''' AND now() - query_start < '1.2s'",
      );
      return rowCount === 2 && stream.results.at(-1).data?.sessionChanged.title;
    };
    await via(other, player).ok(op.UpdateSession, { id, input: { title: "Back" } });
    await expect.poll(isWhole, { timeout: 10 * SECOND }).toBe("Back");
    for (let count = 0; count < 12; count++) await player.ok(op.CreateGame, game());
  }
  return { proxy, server, player, id, expectRecovery };
}

test("while PostgreSQL is silent every request is UNAVAILABLE, and service returns with it", async () => {
  const { proxy, server, player, id, expectRecovery } = await behindProxy();
  proxy.silenceNew(true);
  proxy.silenceOpen();
  await expectUnavailable(server, player, id);
  proxy.silenceNew(false);
  await expectRecovery();

  proxy.silenceNew(true);
  proxy.silenceOpen();
  server.child.kill("SIGTERM");
  expect(await server.exit).toBe(0);
});

test("after a failover, which silences only the open connections, service returns with no request's help", async () => {
  const { proxy, expectRecovery } = await behindProxy();
  proxy.silenceOpen();
  await expectRecovery();
});

test("idle connections that a firewall has forgotten fail one request, and no more", async () => {
  const { proxy, player, expectRecovery } = await behindProxy();
  proxy.silenceOpen((opening) => !opening.includes("guildhall listener"));
  const startedAt = performance.now();
  expect(await player.outcome(op.Me)).toBe("UNAVAILABLE");
  expect(performance.now() - startedAt).toBeLessThan(20 * SECOND);
  await expectRecovery();
});

test("a stopped PostgreSQL on a Unix socket is UNAVAILABLE", async () => {
  const postgres = await startPostgres();
  const server = await serve({
    DATABASE_URL: `postgresql://postgres@/postgres?host=${postgres.directory}&port=${postgres.port}`,
  });
  const player = await signUp(server);
  await postgres.stop(SHUTDOWNS.fast);
  await expectUnavailable(server, player, "1");
  await postgres.start();
  await expect.poll(() => readiness(server)).toBe(200);
});

// A limit on file size stands in for a full disk, which would need the right to mount one.
test.each([
  ["a transaction", (player) => player.outcome(op.CreateGame, game())],
  ["a single statement", (_player, guest, id) => guest.outcome(op.Join, { id })],
])("when the embedded database cannot log %s, the server says why and exits", async (_name, change) => {
  const env = { GUILDHALL_DATA_DIR: await mkdtemp(join(inject("workspace").directory, "data-")) };
  const server = await serve(env);
  const [player, guest] = [await signUp(server), await signUp(server)];
  const { id } = await openSession(player, { title: "Kept" });
  execFileSync("prlimit", ["--pid", String(server.child.pid), "--fsize=8192"]);
  expect(await change(player, guest, id)).toBe("UNAVAILABLE");
  expect(await server.exit).toBe(1);
  expect(server.output).toMatch(/The embedded database stopped: could not write to .*File too large/);
  expect(pluck(await via(await serve(env), player).ok(op.Sessions), "id")).toEqual([id]);
});
