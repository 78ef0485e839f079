import { setTimeout as sleep } from "node:timers/promises";
import { ballWar } from "../../src/engines/ballwar/ballwar.ts";
import { onPostgres } from "../support/databases.ts";
import { judge, median, printTable } from "./report.ts";
import { playersSql, tokenOf } from "./seed.ts";
import { ask, newDatabase, startGuildhall } from "./servers.ts";
import { openSocket } from "./socket.ts";

const SECONDS = 8;
const STEERS_A_SECOND = 4;
const FRAMES = `subscription ($id: ID!) { ballWarFrames(matchId: $id) {
  tick ticksLeft balls { key x y vx vy radius color paint playerId } scores { playerId score isOut } } }`;
const STEER = "mutation ($id: ID!, $x: Float!, $y: Float!) { steerInBallWar(matchId: $id, x: $x, y: $y) }";

/** Too large to be eaten, so that their number stays. */
const crowd = (count) => [{ behaviors: ["WANDER", "COLLIDE"], paint: "BALL", count, radius: 16, speed: 60 }];

function tickMilliseconds(count: number) {
  const scale = Math.sqrt(count / 300);
  const settings = { playerIds: [], seconds: 600, ballsPerPlayer: 1, recipes: crowd(count) };
  const arena = ballWar.setup([1, 2, 3, 4], settings, { width: 1600 * scale, height: 1000 * scale, ballLimit: count });
  const started = performance.now();
  for (let tick = 0; tick < 300; tick++) ballWar.step(arena, []);
  return (performance.now() - started) / 300;
}

/** The ticks and frames a second that the worst-served player gets in those of the 4-player rounds that last. */
async function play(rounds: number, recipes) {
  const DATABASE_URL = await newDatabase();
  const server = await startGuildhall({ DATABASE_URL, GUILDHALL_MAX_ROUNDS: "1000" });
  await onPostgres(playersSql(rounds * 4), DATABASE_URL);
  const tables = [];
  for (let owner = 1; owner < rounds * 4; owner += 4) {
    const as = (playerId, query, variables?) => ask(server.url, tokenOf(playerId), query, variables);
    const { id } = await as(owner, 'mutation { createSession(input: { gameId: "3", capacity: 4 }) { id } }');
    const start = "mutation ($id: ID!, $input: BallWarInput) { startBallWar(sessionId: $id, input: $input) { id } }";
    const table = { seats: [], wasRefused: false, start: () => as(owner, start, { id, input: { recipes } }) };
    // A round ends early if three of its players are eaten, and the last step may overload the server.
    const onRefusal = (head) => {
      if (!/This match is over|"UNAVAILABLE"/.test(head)) throw new Error(head);
      table.wasRefused = true;
    };
    for (let playerId = owner; playerId < owner + 4; playerId++) {
      await as(playerId, "mutation ($id: ID!) { joinSession(id: $id) { id } }", { id });
      const seat = { ticks: [] };
      const onMessage = (head) => seat.ticks.push(...(/"tick":(\d+)/.exec(head)?.slice(1) ?? []).map(Number));
      table.seats.push(Object.assign(seat, await openSocket(server.url, tokenOf(playerId), onMessage, onRefusal)));
    }
    tables.push(table);
  }

  const timers = [];
  for (const { seats, start } of tables) {
    const { id } = await start();
    for (const seat of seats) {
      seat.send(FRAMES, { id });
      // Small circles, which keep a player out of harm's way.
      const steer = () =>
        seat.send(STEER, { id, x: Math.sin(Date.now() / 100) / 9, y: Math.cos(Date.now() / 100) / 9 });
      timers.push(setInterval(steer, 1000 / STEERS_A_SECOND));
    }
  }
  const seats = tables.flatMap((table) => table.seats);
  await sleep(3000);
  for (const seat of seats) seat.before = { count: seat.ticks.length, tick: seat.ticks.at(-1) };
  const started = performance.now();
  await sleep(SECONDS * 1000);
  const seconds = (performance.now() - started) / 1000;
  const running = tables.filter(({ wasRefused }) => !wasRefused);
  const playing = running.flatMap((table) => table.seats);
  const worst = (measure) => Math.min(...playing.map(({ ticks, before }) => measure(ticks, before))) / seconds;
  const rates = {
    lasted: running.length,
    ticks: worst((ticks, { tick }) => ticks.at(-1) - tick),
    frames: worst((ticks, { count }) => ticks.length - count),
  };
  timers.forEach(clearInterval);
  for (const seat of seats) seat.close();
  await server.stop();
  return rates;
}

async function roundsHeld(steps: number[], recipes) {
  let held = 0;
  for (const rounds of steps) {
    const { lasted, ticks, frames } = await play(rounds, recipes);
    console.log(
      `${lasted} of ${rounds} rounds lasted: ${ticks.toFixed(1)} ticks and ${frames.toFixed(1)} frames a second`,
    );
    // A frame at either edge of the window is worth this much.
    if (!(lasted > 0 && ticks >= 29.5 && frames >= 14.7)) break;
    held = Math.max(held, lasted);
  }
  return held;
}

export async function benchBallWar() {
  const samples = Array.from({ length: 7 }, () => [tickMilliseconds(300), tickMilliseconds(3000)]);
  const tick = median(samples.map(([small]) => small));
  const growth = median(samples.map(([small, large]) => large / small));
  const full = await roundsHeld([10, 15, 20, 30, 40], crowd(296));
  const usual = await roundsHeld([40, 50, 65, 80, 100], null);
  printTable("BallWar", [
    { what: "a tick of 300 balls", target: "under 1 ms", measured: judge("tick", tick < 1, `${tick.toFixed(2)} ms`) },
    {
      what: "ten times the balls",
      target: "under 15 ×",
      measured: judge("growth", growth < 15, `${growth.toFixed(1)} ×`),
    },
    { what: "rounds of 300 balls", target: "10", measured: judge("full rounds", full >= 10, String(full)) },
    { what: "rounds of the default mix", target: "50", measured: judge("default rounds", usual >= 50, String(usual)) },
  ]);
}
