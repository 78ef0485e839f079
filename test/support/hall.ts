import { rmSync } from "node:fs";
import pg from "pg";
import { afterAll, beforeAll, expect, inject, onTestFinished, vi } from "vitest";
import { createGuildhall, type Guildhall, type GuildhallOptions } from "../../src/app/create-guildhall.ts";
import { createLogger } from "../../src/app/logger.ts";
import { maintenanceFeature } from "../../src/app/maintenance.feature.ts";
import { hashPassword } from "../../src/domain/players/passwords.ts";
import { nameColumns } from "../../src/domain/players/player-columns.ts";
import { issueLogin } from "../../src/domain/players/tokens.ts";
import { Client } from "./client.ts";
import { createDatabase } from "./databases.ts";
import * as op from "./generated/operations.ts";

export const PASSWORD = "correct horse battery";
const passwordHash = await hashPassword(PASSWORD);

export type Member = Client & { id: string; username: string };

let serial = 0;

/** A real server on a database of its own, with a clock that moves only when told to. */
export class Hall {
  app!: Guildhall;
  url!: string;
  time = { now: new Date("2027-03-01T12:00:00Z") };
  logs: Record<string, unknown>[] = [];
  guest = new Client(this);

  constructor(
    public env: Record<string, string> = {},
    private options: GuildhallOptions = {},
  ) {}

  get db() {
    return this.app.services.db.client;
  }

  async start() {
    if (!this.env.GUILDHALL_DATA_DIR) this.env = { ...(await createDatabase(inject("workspace"))), ...this.env };
    const settings = { PORT: "0", GUILDHALL_RATE_LIMIT: "off", ...this.env };
    const logger = createLogger("info", { write: (line) => this.logs.push(JSON.parse(line)) });
    const clock = () => this.time.now;
    this.app = await createGuildhall({ settings, logger, clock, runsWorkers: false, ...this.options });
    this.url = await this.app.start();
    return this;
  }

  async restart() {
    await this.app.stop();
    await this.start();
  }

  /** A second server on the same database and clock. */
  async twin() {
    const twin = Object.assign(new Hall(this.env), { time: this.time });
    onTestFinished(() => twin.app.stop());
    return twin.start();
  }

  /** Stops the server, and frees the memory that its data directory may take. */
  async discard() {
    await this.app.stop();
    rmSync(this.env.GUILDHALL_DATA_DIR, { recursive: true, force: true });
    expect(this.logs.filter(({ msg }) => msg === "a write recorded no event")).toEqual([]);
  }

  /** Runs the background work that is due. Maintenance is slow, so it runs only when a test names it. */
  async runWorkers(features = this.app.services.features.filter((feature) => feature !== maintenanceFeature)) {
    for (const { run } of features.flatMap(({ workers = [] }) => workers))
      while ((await run(this.app.services)) === true);
  }

  advance(milliseconds: number) {
    this.time.now = new Date(this.time.now.getTime() + milliseconds);
  }

  /** The clock's time, that much later, as the API writes it. */
  in(milliseconds: number) {
    return new Date(this.time.now.getTime() + milliseconds).toISOString();
  }

  /** A logged-in player, who as variables stands for their id. Written straight to the database, since hashing hundreds of passwords is slow. */
  async player(username = `player${++serial}`, role: op.Role = "MEMBER"): Promise<Member> {
    const names = nameColumns({ name: username, username, email: `${username}@example.org` });
    const data = { ...names, role, showsEmail: false, timeZone: "UTC", createdAt: this.time.now };
    const player = await this.db.player.create({ data: { ...data, password: { create: { hash: passwordHash } } } });
    const { secret } = await issueLogin(this.db, player, this.time.now);
    return Object.assign(new Client(this, secret), {
      id: String(player.id),
      username,
      toJSON: () => ({ id: String(player.id) }),
    });
  }

  admin() {
    return this.player(undefined, "ADMIN");
  }

  async players(count: number) {
    const players = [];
    while (players.length < count) players.push(await this.player());
    return players;
  }

  /** The SQL statements that reach the driver during `work`. */
  async statements(work: () => Promise<unknown>) {
    const spy = vi.spyOn(pg.Client.prototype, "query");
    try {
      await work();
      const statements = spy.mock.calls.map(([query]) => ({ text: query.text ?? query, values: query.values }));
      // These come at their own times: a new connection's set-up, and the relay's traffic.
      return statements.filter(({ text }) => !/SET TIME ZONE|from "event_batches"|pg_notify|heartbeat/.test(text));
    } finally {
      spy.mockRestore();
    }
  }
}

/** One server for the tests of a file or a `describe`. */
export function useHall(env?: Record<string, string>, options?: GuildhallOptions) {
  const hall = new Hall(env, options);
  beforeAll(() => hall.start());
  afterAll(() => hall.discard());
  return hall;
}

/** Its links lead to itself, although its port is known only once it listens. */
export function useHallAtItsAddress(env: Record<string, string>) {
  const hall = useHall({ ...env, GUILDHALL_PUBLIC_URL: "http://127.0.0.1" });
  beforeAll(() => void (hall.app.services.settings.publicUrl = hall.url));
  return hall;
}

/** A server for the running test alone. */
export async function startHall(env?: Record<string, string>, options?: GuildhallOptions) {
  const hall = await new Hall(env, options).start();
  onTestFinished(() => hall.discard());
  return hall;
}

export function account(fields: Partial<op.SignUpInput> = {}) {
  const username = `newcomer${++serial}`;
  return { input: { name: "Newcomer", username, email: `${username}@example.org`, password: PASSWORD, ...fields } };
}

export function game(fields: Partial<op.CreateGameInput> = {}) {
  return { input: { name: `Game ${++serial}`, developer: "Studio", genres: ["Strategy"], ...fields } };
}

export async function openSession(owner: Client, fields: Partial<op.CreateSessionInput> = {}) {
  const gameId = fields.gameId ?? (await owner.ok(op.CreateGame, game())).id;
  return owner.ok(op.CreateSession, { input: { capacity: 4, ...fields, gameId } });
}

export function postQuest(author: Client, fields: Partial<op.PostQuestInput> = {}) {
  return author.ok(op.PostQuest, { input: { regionId: "1", name: "A quest", description: "Do it.", ...fields } });
}
