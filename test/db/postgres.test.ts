import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect as connectTcp } from "node:net";
import { join } from "node:path";
import pg from "pg";
import { describe, expect, inject, onTestFinished, test, vi } from "vitest";
import { sql } from "kysely";
import { readBackup } from "../support/backups.ts";
import { Client, tally } from "../support/client.ts";
import { createDatabase, onPostgres, postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { account, game, openSession, startHall } from "../support/hall.ts";
import { guildhall, serve } from "../support/process.ts";
import { startProxy } from "../support/proxy.ts";
import { connect } from "../support/socket.ts";

const workspace = inject("workspace");

async function databaseWith(statements: (name: string) => string, options?) {
  const env = await createDatabase(workspace, options);
  await onPostgres(statements(new URL(env.DATABASE_URL).pathname.slice(1)), env.DATABASE_URL);
  return env;
}

test("a connection's prepared statements are bounded, and new ones are still prepared", async () => {
  const { db } = (await startHall({ GUILDHALL_POOL_SIZE: "1" })).app.services;
  for (let n = 0; n < 1200; n++) await db.query(sql`SELECT ${1}::int + ${sql.lit(n)}`);
  const prepared = await db.query(sql`SELECT statement FROM pg_prepared_statements WHERE ${true}`);
  expect(prepared.length).toBeLessThan(600);
  expect(prepared).toContainEqual({ statement: expect.stringContaining("pg_prepared_statements") });
});

describe.runIf(postgresUrl)("PostgreSQL", () => {
  test("its defaults do not matter", async () => {
    const hall = await startHall(
      await databaseWith(
        (name) => `
        ALTER DATABASE ${name} SET DateStyle = 'SQL, DMY';
        ALTER DATABASE ${name} SET synchronous_commit = off;
        ALTER DATABASE ${name} SET default_transaction_isolation = 'repeatable read'`,
      ),
    );
    const admins = [await hall.admin(), await hall.admin()];
    const startsAt = "2027-04-03T19:00:00.000Z";
    expect(await admins[0].ok(op.GetSession, await openSession(admins[0], { startsAt }))).toMatchObject({ startsAt });
    expect(await hall.app.services.db.query(sql`SHOW synchronous_commit`)).toEqual([{ synchronous_commit: "on" }]);
    for (let round = 0; round < 5; round++) {
      await hall.db.player.updateMany({ data: { role: "ADMIN" } });
      const outcomes = await Promise.all(admins.map((admin) => admin.outcome(op.SetRole, { id: admin.id })));
      expect(tally(outcomes)).toEqual({ OK: 1, CONFLICT: 1 });
    }
  });

  test("a schema named after the user gets no tables, and hides none from a backup", async () => {
    const hall = await startHall();
    const ada = await hall.player();
    await onPostgres("CREATE SCHEMA IF NOT EXISTS AUTHORIZATION CURRENT_USER", hall.env.DATABASE_URL);
    await hall.restart();
    expect(await ada.outcome(op.Me)).toBe("OK");
    expect(
      (await onPostgres("SELECT FROM pg_tables WHERE schemaname = current_user", hall.env.DATABASE_URL)).rowCount,
    ).toBe(0);
    const file = join(hall.env.GUILDHALL_DATA_DIR, "backup");
    await guildhall(["backup", file], hall.env);
    expect(readBackup(await readFile(file)).tables.players).toHaveLength(1);
  });

  test("pg_trgm may be in another schema", async () => {
    const env = await databaseWith(() => 'CREATE SCHEMA "Extensions"; CREATE EXTENSION pg_trgm SCHEMA "Extensions"', {
      empty: true,
    });
    const ada = await (await startHall(env)).player();
    expect((await ada.ok(op.Games, { filter: { name: "maze" } })).nodes).toHaveLength(1);
  });

  test("?schema= stops a new community with advice, and is ignored with a warning for one that exists", async () => {
    const withSchema = (env, schema) => ({ ...env, DATABASE_URL: `${env.DATABASE_URL}?schema=${schema}` });
    const empty = await createDatabase(workspace, { empty: true });
    await expect(startHall(withSchema(empty, "club"))).rejects.toThrow("Remove ?schema=");
    await startHall(withSchema(empty, "public"));
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    await startHall(withSchema(empty, "club"));
    expect(warn).toHaveBeenCalledWith(expect.stringContaining("ignored"));
  });

  test("while it is read-only, changes are UNAVAILABLE and the server is not ready", async () => {
    const hall = await startHall();
    const ada = await hall.player();
    const name = new URL(hall.env.DATABASE_URL).pathname.slice(1);
    const state = async () => [
      await ada.outcome(op.Me),
      await ada.outcome(op.CreateGame, game()),
      await ada.outcome(op.Join, { id: "1" }),
      await hall.guest.outcome(op.SignUp, account()),
      (await ada.fetch("/readyz")).status,
    ];
    await onPostgres(`ALTER DATABASE ${name} SET default_transaction_read_only = on`);
    await onPostgres(`SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`);
    expect(await state()).toEqual(["OK", "UNAVAILABLE", "UNAVAILABLE", "UNAVAILABLE", 503]);
    await onPostgres(`ALTER DATABASE ${name} RESET default_transaction_read_only`);
    expect(await state()).toEqual(["OK", "OK", "NOT_FOUND", "OK", 200]);
  });

  test.each([
    ["an edit", (ada, _bob, id) => ada.outcome(op.UpdateSession, { id, input: { capacity: 9 } })],
    ["a join", (_ada, bob, id) => bob.outcome(op.Join, { id })],
  ])("%s whose reply is lost is still announced", async (_name, change) => {
    const env = await createDatabase(workspace);
    const proxy = await startProxy(env.DATABASE_URL);
    const hall = await startHall({ ...env, DATABASE_URL: proxy.url });
    const [ada, bob] = await hall.players(2);
    const events = await connect(ada).listen(op.SessionEvents);
    const { id } = await openSession(ada);
    expect((await events.value()).kind).toBe("CREATED");
    proxy.loseReplyTo(/COMMIT/);
    expect(await change(ada, bob, id)).toBe("UNAVAILABLE");
    expect(await events.value()).toMatchObject({ kind: "CHANGED", sessionId: id });
  });

  test("a stop answers a socket's running mutation, and does not wait for stalled connections", async () => {
    const env = await createDatabase(workspace);
    const server = await serve(env);
    const { token } = await new Client(server).ok(op.SignUp, account());
    const blocker = new pg.Client(env.DATABASE_URL);
    await blocker.connect();
    onTestFinished(() => blocker.end());
    await blocker.query("BEGIN; LOCK games");

    const socket = connect(new Client(server, token));
    const mutation = socket.subscribe(op.CreateGame, game({ name: "Last" }));
    await socket.settle();
    const closed = once(socket.raw(), "close");
    const head = "POST /graphql HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\ncontent-length: 9\r\n\r\n{";
    for (const text of ["P", head]) {
      const stalled = connectTcp(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
      await new Promise((resolve) => stalled.write(text, resolve));
    }
    await socket.settle();
    server.child.kill("SIGTERM");
    await expect.poll(async () => (await socket.settle()).errors?.[0].extensions.code).toBe("UNAVAILABLE");
    await blocker.query("ROLLBACK");
    expect(await mutation.value()).toMatchObject({ name: "Last" });
    expect([(await closed)[0], await server.exit]).toEqual([1001, 0]);
  });
});
