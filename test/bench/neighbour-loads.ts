import { once } from "node:events";
import { Agent, request } from "node:http";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import * as hostile from "../support/hostile.ts";
import { tokenOf } from "./seed.ts";

const { times } = hostile;
const MIB = 1024 * 1024;

/** One member or guest who misbehaves until `stop`. */
export class Neighbour {
  isActive = true;
  private readonly agent = new Agent({ keepAlive: true });
  private readonly sockets = [];

  constructor(
    readonly url: string,
    /** A session of theirs, with a description of 5,000 letters. */
    readonly session: { id: number; ownerId: number },
  ) {}

  get token() {
    return tokenOf(this.session.ownerId);
  }

  stop() {
    this.isActive = false;
    this.agent.destroy();
    for (const socket of this.sockets) (socket.terminate ?? socket.destroy).call(socket);
  }

  /** Resolves when the reply has been read and thrown away, or at once if `reads` is off. */
  post(body, { asGuest = false, reads = true, headers = {} } = {}) {
    const authorization = asGuest ? {} : { authorization: `Bearer ${this.token}` };
    const options = { method: "POST", headers: { "content-type": "application/json", ...authorization, ...headers } };
    return new Promise((resolve) => {
      request(`${this.url}/graphql`, { ...options, agent: this.agent }, (reply) => {
        reply.on("error", () => {});
        if (reads) reply.resume().on("close", resolve);
        else resolve(null);
      })
        .on("error", resolve)
        .end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    });
  }

  /** Sends again as soon as each reply has come, on many connections. `body` may be a function of a count. */
  flood(body, { connections = 32, ...options } = {}) {
    const fixed = typeof body === "function" ? null : Buffer.from(JSON.stringify(body));
    let count = 0;
    for (let lane = 0; lane < connections; lane++) this.repeat(0, () => this.post(fixed ?? body(count++), options));
  }

  repeat(pause: number, work: () => unknown) {
    if (this.isActive) Promise.all([work(), sleep(pause)]).then(() => this.repeat(pause, work));
  }

  raw(text: string) {
    const { hostname, port } = new URL(this.url);
    const socket = connect(Number(port), hostname).on("error", () => {});
    this.sockets.push(socket);
    socket.write(text);
  }

  async socket(init: string) {
    const socket = new WebSocket(`${this.url.replace("http", "ws")}/graphql`, "graphql-transport-ws");
    this.sockets.push(socket.on("error", () => {}));
    await once(socket, "open").catch(() => {});
    socket.send(init, () => {});
    await Promise.race([once(socket, "message"), once(socket, "close"), sleep(1000)]).catch(() => {});
    return socket;
  }

  manySockets(init: string) {
    let count = 0;
    for (let lane = 0; lane < 20; lane++) this.repeat(0, () => (count++ < 10_000 ? this.socket(init) : sleep(100)));
  }
}

const initWith = (payload) => JSON.stringify({ type: "connection_init", payload });
const asGuest = { asGuest: true };
const GAMES = "query ($name: String, $after: String) { games(filter: { name: $name }, after: $after) { totalCount } }";
const upload = (source) => ({
  query:
    'mutation ($source: String!) { createScenario(engine: ADVENTURE, input: { name: "W", source: $source }) { id } }',
  variables: { source },
});
const slowCounts = (username) => ({
  query: `{ games(first: 100) { nodes {
    ${times(12, (n) => `c${n}: sessions(first: 0, filter: { username: "${username(n)}" }) { totalCount }`)} } } }`,
});
const head = (length) =>
  `POST /graphql HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\ncontent-length: ${length}\r\n\r\n`;

export const LOADS: Record<string, (neighbour: Neighbour) => unknown> = {
  Nothing: () => {},
  "Introspection, 20 × 500 aliases": (n) => n.flood({ query: hostile.multipliedIntrospection(20, 500) }, asGuest),
  "Introspection, 100 × 800 aliases": (n) => n.flood({ query: hostile.multipliedIntrospection(100, 800) }, asGuest),
  "Introspection just within the limit": (n) => n.flood({ query: hostile.multipliedIntrospection(2, 75) }, asGuest),
  "An alias of a million letters": (n) => n.flood({ query: hostile.LONG_ALIAS }, asGuest),
  "Twelve unread replies of 20 MB": (n) =>
    times(12, () => n.post({ query: hostile.repeatedDescription(n.session.id, 20) }, { reads: false })),
  "Twelve unread replies of 15 MB": (n) =>
    times(12, () => n.post({ query: hostile.repeatedDescription(n.session.id, 15) }, { reads: false })),
  async "130 costly subscriptions, and a change each second"(n) {
    const socket = await n.socket(initWith({ authorization: n.token }));
    for (let id = 0; id < 130; id++)
      socket.send(
        JSON.stringify({ id: `${id}`, type: "subscribe", payload: { query: hostile.costlySubscription(id) } }),
      );
    const query = `mutation ($title: String) { updateSession(id: ${n.session.id}, input: { title: $title }) { id } }`;
    n.repeat(1000, () => n.post({ query, variables: { title: String(Math.random()) } }));
  },
  "Twelve slow counts every two seconds": (n) => n.repeat(2000, () => void n.post(slowCounts(() => "p"))),
  "The same, each with another filter": (n) => n.repeat(2000, () => void n.post(slowCounts((at) => `p${at}`))),
  "The largest lists allowed": (n) =>
    n.flood({
      query: `{ games(first: 100) { nodes { sessions(first: 50) { nodes {
        id startsAt state viewerIsSeated players(first: 4) { nodes { id name username } } } } } } }`,
    }),
  "300 aliases of a list that fails": (n) =>
    n.flood({
      query: `{ games(first: 100) { nodes { ${times(300, (at) => `a${at}: sessions(after: "x") { __typename }`)} } } }`,
    }),
  "A filter of 120,000 accents": (n) => n.flood({ query: GAMES, variables: { name: hostile.ACCENTS } }),
  "A password of 120,000 accents": (n) =>
    n.flood(
      (count) => ({
        query: "mutation ($login: String!, $text: String!) { logIn(login: $login, password: $text) { token } }",
        variables: { login: `p${count}`, text: hostile.ACCENTS },
      }),
      asGuest,
    ),
  "A cursor of 700 kB": (n) => n.flood({ query: GAMES, variables: { after: hostile.LONG_CURSOR } }),
  "A world of 99,990 commas": (n) => n.flood(upload(hostile.COMMA_WORLD)),
  "A world just within the limit": (n) => n.flood(upload(`a: [${"a,".repeat(9900)}]`)),
  "10,000 sockets with a 1 MB first message": (n) => n.manySockets(initWith({ padding: "x".repeat(1_000_000) })),
  "10,000 sockets with a small one": (n) => n.manySockets(initWith({ padding: "x".repeat(16_000) })),
  "64 bodies that are only announced": (n) => times(64, () => n.raw(head(MIB))),
  "600 bodies that stall at their end": (n) => times(600, () => n.raw(head(MIB).padEnd(MIB))),
  "Bodies of 300,000 empty objects": (n) =>
    n.flood({ query: "{ __typename }", extensions: { a: Array(300_000).fill({}) } }, asGuest),
  "New documents that are slow to validate": (n) =>
    n.flood((count) => ({ query: `query Q${count} { ${"about { name } ".repeat(220)} }` }), asGuest),
  "Parse errors": (n) => n.flood((count) => ({ query: `{ ${"a ".repeat(4900)} ${count}` }), asGuest),
  "Every page size and order": (n) =>
    n.flood((count) => ({
      query:
        "query ($n: Int!, $by: SessionOrder!) { sessions(first: $n, orderBy: $by) { nodes { players(first: $n) { totalCount nodes { id } } } } }",
      variables: { n: count % 101, by: count % 2 ? "EARLIEST" : "LATEST" },
    })),
};
