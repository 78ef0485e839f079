import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { upload } from "../import/support.ts";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession } from "../support/hall.ts";
import { snippetsIn } from "../support/manual.ts";
import { launch, serve } from "../support/process.ts";
import { connect } from "../support/socket.ts";
import { connectByEvents } from "../support/transports.ts";
import { signUp } from "./community.ts";
import { freePort, startPostgres } from "./postgres.ts";

const advice = (language, upstream) => snippetsIn("docs/operators/operations.md", language, upstream)[0];

// Each runs the manual's own text, on plain HTTP since no certificate can be had here.
const PROXIES = {
  async caddy(directory, port, upstream) {
    const site = advice("caddyfile", upstream).replace(
      "club.example.org {",
      `http://127.0.0.1:${port} {\nbind 127.0.0.1`,
    );
    await writeFile(join(directory, "Caddyfile"), `{\nadmin off\n}\n${site}`);
    launch(["caddy", "run"], { HOME: directory }, directory);
  },
  async nginx(directory, port, upstream) {
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
    await writeFile(
      join(directory, "nginx.conf"),
      `daemon off; master_process off; pid pid; events {}
      http { access_log off; ${folders.join(" ")} server { listen 127.0.0.1:${port}; ${advice("nginx", upstream)} } }`,
    );
    launch(["nginx", "-p", directory, "-c", "nginx.conf", "-e", "stderr"]);
  },
};

test(
  "the manual's Caddy and nginx carry quiet subscriptions and a long, large import",
  { timeout: 200_000 },
  async () => {
    const file = `name,notes\n${Array.from({ length: 15_000 }, (_, n) => `Game ${n},${"x".repeat(200)}`).join("\n")}`;
    const runs = Object.values(PROXIES).map(async (startProxy) => {
      const postgres = await startPostgres();
      const server = await serve({ ...postgres.env, GUILDHALL_TRUST_PROXY: "true" });
      const [directory, port] = [await mkdtemp(join(tmpdir(), "guildhall-proxy-")), await freePort()];
      onTestFinished(() => rm(directory, { recursive: true, force: true }));
      await chmod(directory, 0o755);
      await startProxy(directory, port, server.url);
      const front = { url: `http://127.0.0.1:${port}` };
      await expect.poll(async () => (await new Client(front).fetch("/readyz")).status).toBe(200);
      const admin = await signUp(front, /this code: (\S+)/.exec(server.output)[1]);
      const events = await connect(admin).listen(op.SessionEvents);
      const firstEvent = connectByEvents(admin)
        .iterate({ query: "subscription { sessionEvents { sessionId } }" })
        .next();

      // The import's rows then outlast the minute for which nginx waits by default.
      await postgres.query(`
      CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.0044 * count(*)) FROM added; RETURN NULL; END';
      CREATE TRIGGER dawdle AFTER INSERT ON games REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION dawdle()`);
      expect(await upload(admin, file)).toMatchObject({ status: 200, created: 15_000 });
      const { id } = await openSession(admin, { gameId: "1" });
      expect(await events.value()).toMatchObject({ sessionId: id });
      expect((await firstEvent).value.data.sessionEvents).toEqual({ sessionId: id });
    });
    await Promise.all(runs);
  },
);
