import { mean, range } from "es-toolkit";
import { Random } from "../../src/engines/random.ts";
import { shuffled } from "../../src/engines/tournament/field.ts";
import { seatNextRound } from "../../src/engines/tournament/next-round.ts";
import { competitionOf, play, repeatsIn } from "../support/competitions.ts";
import { largeClub } from "./embedded.ts";
import { startProbe } from "./neighbours.ts";
import { judge, median, millisecondsOf, printTable } from "./report.ts";
import { CLUB_SCALE, community, tokenOf } from "./seed.ts";
import { ask, newDatabase, startGuildhall } from "./servers.ts";

const [PLAYERS, ROUNDS, EVENTS] = [256, 3, 100];

/** Gives the slowest pairing of a Swiss of members, and another member's slowest request during any. */
async function runSwiss(url: string) {
  const send = (field) => ask(url, tokenOf(1), `mutation { ${field} }`);
  const session = await send("createSession(input: { gameId: 1, capacity: 4 }) { id }");
  const { id } = await send(`createTournament(input: { sessionId: ${session.id}, format: SWISS }) { id }`);
  await send(`addEntrants(tournamentId: ${id}, playerIds: [${range(2, PLAYERS + 2)}]) { id }`);
  const [times, waits] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const stopProbe = await startProbe(url, tokenOf(1000));
    times.push(await millisecondsOf(() => send(`pairRound(tournamentId: ${id}) { id }`)));
    waits.push(...(await stopProbe()));
    if (round === ROUNDS - 1) break;
    const { rounds } = await ask(
      url,
      tokenOf(1),
      `{ tournament(id: ${id}) { rounds { pairings { id seats { entrant { id } } } } } }`,
    );
    for (const { id: pairingId, seats } of rounds.at(-1).pairings) {
      const results = seats.map(({ entrant }, seat) => `{ entrantId: ${entrant.id}, gamesWon: ${2 - seat} }`);
      await send(`reportResult(pairingId: ${pairingId}, results: [${results}]) { id }`);
    }
  }
  return { pairing: Math.max(...times), neighbour: Math.max(...waits) };
}

/** Gives the mean number of repeated meetings after each round, for 16 players at tables of four. */
function repeatsBy(seat) {
  const events = range(EVENTS).map((seed) => {
    const swiss = competitionOf(16, { seed, tableSize: 4, placePoints: [3, 2, 1, 0] });
    const random = new Random([seed, 0x9e3779b9, 0x243f6a88, 0xb7e15162]);
    return range(5).map(() => (play(swiss, seat(swiss, random), () => random.fraction()), repeatsIn(swiss)));
  });
  return Object.fromEntries(
    [3, 4, 5].map((rounds) => [`${rounds} rounds`, mean(events.map((event) => event[rounds - 1])).toFixed(1)]),
  );
}

function seatAtRandom(_swiss, random) {
  const ids = shuffled(range(1, 17), random);
  return range(4).map(() => ids.splice(0, 4));
}

export async function benchTournament({ runs }) {
  printTable(`Repeated meetings of 16 players at tables of four, as the mean of ${EVENTS} events`, [
    { seating: "Swiss", ...repeatsBy(seatNextRound) },
    { seating: "Random", ...repeatsBy(seatAtRandom) },
  ]);
  const club = await community(CLUB_SCALE);
  const rows = [];
  for (const [database, env] of Object.entries({
    PostgreSQL: { DATABASE_URL: await newDatabase(club) },
    Embedded: largeClub(club),
  })) {
    const server = await startGuildhall({ ...env, GUILDHALL_RATE_LIMIT: "off" });
    const figures = [];
    while (figures.length < runs) figures.push(await runSwiss(server.url));
    await server.stop();
    const [pairing, neighbour] = ["pairing", "neighbour"].map((name) => median(figures.map((run) => run[name])));
    rows.push({
      database,
      "slowest pairing": judge(`Pairing, ${database}`, pairing < 2000, pairing.toFixed(0)),
      "another's slowest request": neighbour.toFixed(0),
    });
  }
  printTable(`Pairing ${ROUNDS} rounds of ${PLAYERS} members, in ms`, rows);
}
