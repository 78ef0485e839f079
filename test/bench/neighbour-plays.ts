import { repeatedPlays } from "../import/repeated-plays.ts";
import type { Neighbour } from "./neighbour-loads.ts";
import { tokenOf } from "./seed.ts";
import { ask } from "./servers.ts";

/** A refusal is part of the load, so it ends nothing. */
const attempt = (work: Promise<unknown>) => work.catch(() => null);

function importPlays({ url, token }: Neighbour, body: string) {
  const headers = { authorization: `Bearer ${token}` };
  return attempt(fetch(`${url}/import?into=plays`, { method: "POST", headers, body }).then((reply) => reply.text()));
}

export const PLAY_LOADS: Record<string, (neighbour: Neighbour) => unknown> = {
  "Imports that expand beyond the limit, and just within it"(n) {
    let firstId = Date.now();
    n.repeat(0, async () => {
      await importPlays(n, repeatedPlays({ quantity: 1000, players: 100 }));
      await importPlays(n, repeatedPlays({ quantity: 200, players: 100, firstId: firstId++ }));
    });
  },

  // The member who is measured has the next id, and takes no part.
  "Invented plays that a second account confirms, and their disowning"(n) {
    const { url, session } = n;
    const [logger, victim, helper] = [0, 2, 3].map((offset) => session.ownerId + offset);
    const results = [logger, helper, victim].map((id, index) => `{ playerId: ${id}, place: ${index + 1} }`);
    async function invent() {
      const { id } = await ask(
        url,
        n.token,
        `mutation { logPlay(input: { gameId: 1, results: [${results}] }) { id } }`,
      );
      await ask(url, tokenOf(helper), `mutation { confirmPlay(id: ${id}) { id } }`);
    }
    for (let lane = 0; lane < 8; lane++) n.repeat(0, () => attempt(invent()));
    n.repeat(4000, () => attempt(ask(url, tokenOf(victim), `mutation { disownPlaysLoggedBy(playerId: ${logger}) }`)));
  },
};
