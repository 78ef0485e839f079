import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { onPostgres } from "../support/databases.ts";
import { judge, median, printTable } from "./report.ts";
import { community, sizesAt, tokenOf } from "./seed.ts";
import { ask, startGuildhall } from "./servers.ts";
import { openSocket } from "./socket.ts";

const SELECTIONS = {
  "the same for all": "title seatsLeft players { nodes { id name } }",
  "one of their own for each": "title seatsLeft viewerIsSeated players { nodes { id name } }",
};
const [WARM_UP_CHANGES, CHANGES] = [6, 9];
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

async function measure(scale: number, reply: string) {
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
      sockets.at(-1).send(`subscription ($id: ID!) { sessionChanged(id: $id) { ${SELECTIONS[reply]} } }`, { id });
    }
    const [times, statements] = [[], []];
    for (let change = -WARM_UP_CHANGES; change < CHANGES; change++) {
      await sleep(700);
      [told, proxy.statements] = [0, 0];
      const started = performance.now();
      const allTold = new Promise((resolve) => (onAllTold = resolve));
      await Promise.all([allTold, ask(server.url, tokenOf(ownerId), RENAME, { id, title: `Change ${change}` })]);
      if (change < 0) continue;
      times.push(performance.now() - started);
      statements.push(proxy.statements);
    }
    results.push({
      subscribers,
      time: median(times),
      slowest: Math.max(...times),
      statements: median(statements),
    });
  }
  for (const { close } of sockets) close();
  await server.stop();
  return results.map(({ subscribers, time, slowest, statements }) => ({
    reply,
    subscribers,
    [`all told, median of ${CHANGES}`]: judge(`telling ${subscribers} ${reply}`, time < 250, `${time.toFixed(0)} ms`),
    slowest: `${slowest.toFixed(0)} ms`,
    statements: judge("statements", statements <= results[0].statements, String(statements)),
  }));
}

export async function benchFanOut({ scale }) {
  const rows = [];
  for (const reply of Object.keys(SELECTIONS)) rows.push(...(await measure(scale, reply)));
  printTable("One change to many subscribers; the target is 250 ms, with no more SQL", rows);
}
