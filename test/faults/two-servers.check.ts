import { expect, test } from "vitest";
import { SECOND } from "../../src/common/clock.ts";
import { knownMigrations } from "../../src/db/migrate.ts";
import { PLAYER_BUDGETS } from "../../src/domain/players/player-budgets.ts";
import { Client, tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD } from "../support/hall.ts";
import { connect } from "../support/socket.ts";
import { kill, serveTwice, signUp, signUpMany, via } from "./community.ts";
import { startPostgres } from "./postgres.ts";

/** Neither server can create its first table until both are trying to, however unevenly they start. */
async function serveAtOnce({ env, hold, query }) {
  const release = await hold("CREATE TABLE _prisma_migrations ()");
  const blocked = () => query("SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'");
  const [servers] = await Promise.all([
    serveTwice(env),
    expect.poll(blocked, { timeout: 40_000, interval: 200 }).toHaveLength(2).then(release),
  ]);
  return servers;
}

test(
  "two servers start at once, migrate once, and share seats, revocations and login limits",
  { timeout: 120_000 },
  async () => {
    const postgres = await startPostgres();
    const servers = await serveAtOnce(postgres);
    const applied = await postgres.query("SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1");
    expect(applied.map(({ name }) => name)).toEqual(knownMigrations());

    const [owner, ...players] = await signUpMany(servers[0], 7);
    const { id } = await openSession(owner, { capacity: 3 });
    const joins = players.map((player, index) => via(servers[index % 2], player).outcome(op.Join, { id }));
    expect(tally(await Promise.all(joins))).toEqual({ OK: 2, SESSION_FULL: 4 });
    for (const server of servers) expect((await via(server, owner).ok(op.GetSession, { id })).playerCount).toBe(3);

    const elsewhere = via(servers[1], owner);
    const stream = await connect(elsewhere).listen(op.NotificationAdded);
    await owner.ok(op.LogOut);
    expect(await elsewhere.outcome(op.Me)).toBe("UNAUTHENTICATED");
    expect((await stream.next()).errors[0].extensions.code).toBe("UNAUTHENTICATED");
    await stream.ended();

    const logIn = (server, password) => new Client(server).outcome(op.LogIn, { login: owner.username, password });
    for (let attempt = 0; attempt < PLAYER_BUDGETS.passwordsFromSender.points; attempt++) {
      expect(await logIn(servers[attempt % 2], "not the password")).toBe("UNAUTHENTICATED");
    }
    for (const server of servers) expect(await logIn(server, PASSWORD)).toBe("RATE_LIMITED");
  },
);

test(
  "a round whose server is killed is abandoned within 15 seconds, and a watcher elsewhere is told",
  { timeout: 120_000 },
  async () => {
    const [host, other] = await serveTwice((await startPostgres()).env);
    const player = await signUp(host);
    const session = await openSession(player);
    const { id } = await player.ok(op.StartBallWar, { id: session.id, input: { recipes: [] } });
    const watcher = via(other, player);
    const socket = connect(watcher);
    const changes = await socket.listen(op.MatchChanged, { id });
    const frames = socket.subscribe(op.Frames, { id });
    await frames.value();
    expect((await watcher.ok(op.FrameAt, { id })).status).toBe("RUNNING");

    await kill(host);
    await expect
      .poll(() => changes.results.at(-1)?.data.matchChanged.status, { timeout: 15 * SECOND })
      .toBe("ABANDONED");
    await frames.ended();
    expect((await watcher.ok(op.FrameAt, { id })).status).toBe("ABANDONED");
  },
);
