import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** Stands between a server and its PostgreSQL, to lose what a network can lose. */
export async function startProxy(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const links = new Set();
  let isSilent = false;
  let doomed: RegExp | null = null;

  // Half-open, because a silent network does not even carry a goodbye.
  const server = createServer({ noDelay: true, allowHalfOpen: true }, (client) => {
    const database = connect({ host: target.hostname, port: Number(target.port || 5432), noDelay: true });
    const link = {
      isSilent,
      losesReply: false,
      opening: "",
      close: () => [client, database].forEach((socket) => socket.destroy()),
    };
    links.add(link);
    client.on("data", (bytes) => {
      if (link.isSilent) return;
      link.opening ||= bytes.toString("latin1");
      if (doomed?.test(bytes.toString("latin1"))) [link.losesReply, doomed] = [true, null];
      database.write(bytes);
    });
    database.on("data", (bytes) => {
      // Each pipelined statement gets a ReadyForQuery, and only the one after the commit says "idle".
      if (link.losesReply) return bytes.includes("Z\0\0\0\x05I") && link.close();
      if (!link.isSilent) client.write(bytes);
    });
    for (const socket of [client, database])
      for (const event of ["end", "error"]) socket.on(event, () => link.isSilent || link.close());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const link of links) link.close();
  });

  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${server.address().port}` }).href,
    /** The next statement that matches runs, but its connection breaks before the reply. */
    loseReplyTo: (statement: RegExp) => void (doomed = statement),
    hasLostReply: () => [...links].some((link) => link.losesReply),
    /** From now on, drops all that is sent on the open connections for which `which` holds. */
    silenceOpen(which = (_opening: string) => true) {
      for (const link of links) link.isSilent ||= which(link.opening);
    },
    /** Whether new connections are silent too. */
    silenceNew: (value: boolean) => void (isSilent = value),
  };
}
