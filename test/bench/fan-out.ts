import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { onPostgres } from "../support/databases.ts";
import { judge, median, printTable } from "./report.ts";
import { community, sizesAt, tokenOf } from "./seed.ts";
import { ask, startGuildhall } from "./servers.ts";
import { openSocket } from "./socket.ts";

const WATCH = "subscription ($id: ID!) { sessionChanged(id: $id) { title seatsLeft players { nodes { id name } } } }";
const RENAME = "mutation ($id: ID!, $title: String) { updateSession(id: $id, input: { title: $title }) { id } }";
/** The message that ends each statement in PostgreSQL's extended protocol. */
const SYNC = Buffer.from([0x53, 0, 0, 0, 4]);

async function countingProxy(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const proxy = { statements: 0 };
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: target.hostname, port: Number(target.port || 5432), noDelay: true });
    client.on("data", (chunk) => (proxy.statements += Number(chunk.subarray(-SYNC.length).equals(SYNC))));
    client
      .on("error", () => {})
      .pipe(upstream.on("error", () => {}))
      .pipe(client);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(proxy, {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${server.address().port}` }).href,
  });
}

export async function benchFanOut({ scale }) {
  const database = await community(scale);
  const proxy = await countingProxy(database);
  const server = await startGuildhall({ DATABASE_URL: proxy.url });
  const id = sizesAt(scale).sessions;
  const [{ ownerId }] = (await onPostgres(`SELECT "ownerId" FROM sessions WHERE id = ${id}`, database)).rows;

  const sockets = [];
  let [told, onAllTold] = [0, () => {}];
  const results = [];
  for (const subscribers of [200, 2000]) {
    while (sockets.length < subscribers) {
      sockets.push(
        await openSocket(server.url, tokenOf(sockets.length + 1), () => ++told === sockets.length && onAllTold()),
      );
      sockets.at(-1).send(WATCH, { id });
    }
    const [times, statements] = [[], []];
    for (let change = 0; change < 9; change++) {
      await sleep(700);
      [told, proxy.statements] = [0, 0];
      const started = performance.now();
      const allTold = new Promise((resolve) => (onAllTold = resolve));
      await Promise.all([allTold, ask(server.url, tokenOf(ownerId), RENAME, { id, title: `Change ${change}` })]);
      times.push(performance.now() - started);
      statements.push(proxy.statements);
    }
    results.push({
      subscribers,
      time: median(times),
      slowest: Math.max(...times),
      statements: Math.min(...statements),
    });
  }
  for (const { close } of sockets) close();
  await server.stop();
  printTable(
    "One change to many subscribers; the target is 250 ms, with no more SQL",
    results.map(({ subscribers, time, slowest, statements }) => ({
      subscribers,
      "all told, median of 9": judge(`telling ${subscribers}`, time < 250, `${time.toFixed(0)} ms`),
      slowest: `${slowest.toFixed(0)} ms`,
      statements: judge("statements", statements <= results[0].statements, String(statements)),
    })),
  );
}
