import * as hostile from "../support/hostile.ts";
import type { Neighbour } from "./neighbour-loads.ts";
import { tokenOf } from "./seed.ts";
import { ask } from "./servers.ts";

/** The benchmark makes this player an admin. */
export const ADMIN_ID = 1;

const NEXT_WEEK = new Date(Date.now() + 7 * 86_400_000).toISOString();
const newSeries = (count) => `mutation { createSeries(input: { gameId: 1, capacity: 4, startsAt: "${NEXT_WEEK}" },
  repeat: { unit: DAY, count: ${count} }) { id } }`;

async function fillQuota({ url, token }: Neighbour) {
  for (let series = 0; series < 20; series++) await ask(url, token, newSeries(100));
}

function byAdmin(field: (playerId: number) => string) {
  const act = ({ url, session }: Neighbour) => ask(url, tokenOf(ADMIN_ID), `mutation { ${field(session.ownerId)} }`);
  return { prepare: fillQuota, act };
}

/** A load with `act` is measured for as long as that lasts. */
export const WRITE_LOADS = {
  "Series of 104 dates, up to the quota": {
    act: (n: Neighbour) => Promise.all(Array.from({ length: 20 }, () => n.post({ query: newSeries(104) }))),
  },
  "300 new genres in each request": (n: Neighbour) =>
    n.flood((count) => {
      const genres = (game) => hostile.times(30, (at) => `"G${count}-${game}-${at}"`);
      const create = (game) =>
        `g${game}: createGame(input: { name: "G${count}-${game}", developer: "D", genres: [${genres(game)}] }) { id }`;
      return { query: `mutation { ${hostile.times(10, create)} }` };
    }),
  "2,000 sessions, and is suspended": byAdmin((id) => `setSuspended(playerId: ${id}, suspended: true) { id }`),
  "2,000 sessions, and they are removed": byAdmin(
    (id) => `setSuspended(playerId: ${id}, suspended: true, removeContent: true) { id }`,
  ),
  "2,000 sessions, and is deleted": byAdmin((id) => `deletePlayer(playerId: ${id})`),
};
