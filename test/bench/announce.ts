import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { SMTPServer } from "smtp-server";
import { onPostgres } from "../support/databases.ts";
import { largeClub } from "./embedded.ts";
import { startProbe } from "./neighbours.ts";
import { judge, median, millisecondsOf, printTable, quantile } from "./report.ts";
import { playersSql, tokenOf } from "./seed.ts";
import { ask, newDatabase, startGuildhall } from "./servers.ts";

const MEMBERS = 20_000;

async function newClub() {
  const url = await newDatabase();
  await (await startGuildhall({ DATABASE_URL: url })).stop();
  await onPostgres(
    `${playersSql(MEMBERS)}
    UPDATE players SET role = 'ADMIN' WHERE id = 1;
    INSERT INTO mailboxes ("playerId", "isVerified", kinds, "unsubscribeKey") SELECT id, true, '{ANNOUNCEMENT}', 'key' || id FROM players`,
    url,
  );
  await (await startGuildhall({ DATABASE_URL: url })).stop();
  await onPostgres("VACUUM ANALYZE", url);
  return url;
}

async function startMailServer() {
  const recipients = new Set();
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    onData: (stream, { envelope }, done) =>
      stream.resume().on("end", () => {
        recipients.add(envelope.rcptTo[0].address);
        done();
      }),
  }).on("error", () => undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const env = {
    GUILDHALL_SMTP_URL: `smtp://127.0.0.1:${server.server.address().port}`,
    GUILDHALL_MAIL_FROM: "club@example.org",
    GUILDHALL_PUBLIC_URL: "https://club.example.org",
  };
  return { recipients, env, close: () => server.close() };
}

async function measure(env) {
  const mail = await startMailServer();
  const server = await startGuildhall({ ...env, ...mail.env });
  const stopProbe = await startProbe(server.url, tokenOf(2));
  const reply = await millisecondsOf(() =>
    ask(server.url, tokenOf(1), 'mutation { postAnnouncement(input: { title: "News", text: "Read this." }) { id } }'),
  );
  const everyoneTold = millisecondsOf(async () => {
    while ((await ask(server.url, tokenOf(MEMBERS), "{ notifications { totalCount } }")).totalCount === 0)
      await sleep(100);
  });
  await sleep(1000);
  // This member's announcement is the last in the queue.
  const email = `${MEMBERS}@example.org`;
  const reset = await millisecondsOf(async () => {
    await ask(server.url, "", `mutation { requestPasswordReset(login: "${email}") }`);
    while (!mail.recipients.has(email)) await sleep(10);
  });
  const told = await everyoneTold;
  const waits = await stopProbe();
  await server.stop("SIGKILL");
  mail.close();
  return { reply, told, reset, p95: quantile(waits, 0.95), slowest: Math.max(...waits) };
}

export async function benchAnnounce({ runs }) {
  const club = await newClub();
  const rows = [];
  for (const [database, newEnv] of Object.entries({
    PostgreSQL: async () => ({ DATABASE_URL: await newDatabase(club) }),
    Embedded: async () => largeClub(club),
  })) {
    const figures = [];
    while (figures.length < runs) figures.push(await measure(await newEnv()));
    const row = { database };
    for (const name of Object.keys(figures[0])) row[name] = Math.round(median(figures.map((run) => run[name])));
    rows.push({ ...row, p95: judge(`Announcing, ${database}`, row.p95 < 250, String(row.p95)) });
  }
  printTable("An announcement to 20,000 members, in ms", rows);
}
