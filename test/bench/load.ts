import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { median, quantile } from "./report.ts";

export interface Request {
  token: string;
  body: object;
  /** It is sent with a new `Idempotency-Key`, as the web app sends every mutation. */
  isKeyed?: boolean;
}

/** One kept-alive connection. Node's own client would take as much of the machine as the servers that it measures. */
async function open(url: string) {
  const { hostname, port } = new URL(url);
  const socket = connect({ host: hostname, port: Number(port), noDelay: true });
  await once(socket, "connect");
  let received = "";
  let waiting;
  socket.on("close", () => waiting?.reject(new Error("The server closed a connection.")));
  socket.setEncoding("latin1").on("data", (text) => {
    received += text;
    const start = received.indexOf("\r\n\r\n") + 4;
    if (start < 4) return;
    const length = /content-length: (\d+)/i.exec(received.slice(0, start))?.[1];
    if (length ? received.length < start + Number(length) : !received.endsWith("\r\n0\r\n\r\n")) return;
    if (received.startsWith("HTTP/1.1 200") && !received.includes('"errors"')) waiting.resolve();
    else waiting.reject(new Error(received));
    received = "";
  });
  return {
    close: () => socket.destroy(),
    send: ({ token, body, isKeyed }: Request) =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        const json = JSON.stringify(body);
        socket.write(
          `POST /graphql HTTP/1.1\r\nhost: ${hostname}\r\ncontent-type: application/json\r\n` +
            (isKeyed ? `idempotency-key: ${randomUUID()}\r\n` : "") +
            `authorization: Bearer ${token}\r\ncontent-length: ${Buffer.byteLength(json)}\r\n\r\n${json}`,
        );
      }),
  };
}

export interface Figures {
  rate: number;
  p50: number;
  p99: number;
}

/** Each connection sends the requests of one `next` after another. An error ends the benchmark. */
export async function runLoad(
  url: string,
  connections: number,
  seconds: number,
  next: (lane: number) => Request[],
): Promise<Figures> {
  const lanes = await Promise.all(Array.from({ length: connections }, () => open(url)));
  const times = [];
  const started = performance.now();
  await Promise.all(
    lanes.map(async ({ send, close }, lane) => {
      while (performance.now() - started < seconds * 1000) {
        const sent = performance.now();
        for (const request of next(lane)) await send(request);
        times.push(performance.now() - sent);
      }
      close();
    }),
  );
  return {
    rate: times.length / ((performance.now() - started) / 1000),
    p50: median(times),
    p99: quantile(times, 0.99),
  };
}

/** Runs the contenders in short turns after a round to warm up, so that noise and place in the order fall on all alike. */
export async function inTurns<Name extends string>(rounds: number, contenders: Record<Name, () => Promise<Figures>>) {
  const results = Object.fromEntries(Object.keys(contenders).map((name) => [name, []])) as Record<Name, Figures[]>;
  const names = Object.keys(contenders);
  for (let round = 0; round <= rounds; round++) {
    for (const name of names) {
      const figures = await contenders[name]();
      if (round > 0) results[name].push(figures);
    }
    names.push(names.shift());
  }
  return results;
}
