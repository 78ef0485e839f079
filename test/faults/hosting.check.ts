import { execFileSync } from "node:child_process";
import { chown, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onPostgres } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { openSession } from "../support/hall.ts";
import { guildhall, launch, serve } from "../support/process.ts";
import { signUp } from "./community.ts";
import { findOwner, freePort, SHUTDOWNS, startPostgres } from "./postgres.ts";

const refusalOf = async (DATABASE_URL) => {
  const { code, output } = await guildhall(["serve"], { DATABASE_URL, PORT: "0" });
  expect(code).toBe(1);
  return output;
};

async function expectWorking(DATABASE_URL) {
  const player = await signUp(await serve({ DATABASE_URL }));
  for (let count = 0; count < 5; count++) await player.ok(op.GetSession, await openSession(player));
}

test("PgBouncer works in session mode, and in transaction mode the start stops with advice", async () => {
  const [postgres, port] = [await startPostgres(), await freePort()];
  const target = `host=127.0.0.1 port=${postgres.port} dbname=postgres user=postgres`;
  const file = join(postgres.directory, "pgbouncer.ini");
  await writeFile(
    file,
    `[databases]
whole = ${target} pool_mode=session
shared = ${target} pool_mode=transaction
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any`,
  );
  const pooler = launch(["pgbouncer", ...(findOwner() ? ["--user=postgres"] : []), file]);
  await expect.poll(() => pooler.output).toContain("process up");
  expect(await refusalOf(`postgresql://postgres@127.0.0.1:${port}/shared`)).toContain("pool_mode = session");
  await expectWorking(`postgresql://postgres@127.0.0.1:${port}/whole`);
});

test("an sslmode that cannot work stops the start with advice, and the advice works", async () => {
  const postgres = await startPostgres();
  const url = postgres.env.DATABASE_URL.replace("127.0.0.1", "localhost");
  expect(await refusalOf(`${url}?sslmode=prefer`)).toContain("sslmode=disable");
  await expectWorking(`${url}?sslmode=disable`);

  const [key, certificate] = ["server.key", "server.crt"].map((name) => join(postgres.directory, name));
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"];
  execFileSync("openssl", [...request, "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const owner = findOwner();
  if (owner) await chown(key, owner.uid, owner.gid);
  await postgres.stop(SHUTDOWNS.fast);
  await postgres.start(["-c", "ssl=on"]);
  for (const mode of ["require", "prefer"])
    expect(await refusalOf(`${url}?sslmode=${mode}`)).toMatch(/sslrootcert=FILE.*sslmode=no-verify/);
  await expectWorking(`${url}?sslmode=no-verify`);
  await expectWorking(`${url}?sslmode=require&sslrootcert=${certificate}`);
});

test("a database's plain owner is told to get at a pg_trgm that is out of reach", async () => {
  const postgres = await startPostgres();
  for (const statement of ["CREATE USER club", "CREATE DATABASE club OWNER club"]) await postgres.query(statement);
  const urlFor = (user) => `postgresql://${user}@127.0.0.1:${postgres.port}/club`;
  await onPostgres("CREATE SCHEMA extensions; CREATE EXTENSION pg_trgm SCHEMA extensions", urlFor("postgres"));
  expect(await refusalOf(urlFor("club"))).toContain("grant its user USAGE");
  await onPostgres("GRANT USAGE ON SCHEMA extensions TO club", urlFor("postgres"));
  await expectWorking(urlFor("club"));
});
