import { DAY, MINUTE, plus } from "../../common/clock.ts";
import { actorOf } from "../../domain/core/scope.ts";
import { createLeague } from "../../domain/leagues/leagues.ts";
import { joinSession } from "../../domain/sessions/seats.ts";
import { createSession } from "../../domain/sessions/sessions.ts";
import { addEntrants } from "../../domain/tournaments/entrants.ts";
import { reportResult } from "../../domain/tournaments/results.ts";
import { pairRound } from "../../domain/tournaments/rounds.ts";
import { findWholeTournaments } from "../../domain/tournaments/tournaments.loaders.ts";
import { createTournament } from "../../domain/tournaments/tournaments.ts";
import { isBye } from "../../engines/tournament/rounds.ts";
import type { Catalogue } from "./demo-games.ts";
import type { DemoPlayers } from "./demo-players.ts";

/** A Swiss with two rounds played and a third under way, and a league of the season's plays. */
export async function seedTournament(players: DemoPlayers, games: Catalogue): Promise<void> {
  const { wren, moss, otter, meeple, lantern, sova, dicegoblin } = players;
  const fields = {
    gameId: games.Wingspan,
    title: "The Wingspan cup",
    location: "The whole hall",
    capacity: 16,
    durationMinutes: 300,
  };
  const sessionId = String((await createSession(wren, { ...fields, startsAt: plus(wren.clock(), MINUTE) })).id);
  const members = [moss, otter, meeple, lantern, sova, dicegoblin];
  for (const member of members) await joinSession(member, { id: sessionId });
  const id = String((await createTournament(wren, { sessionId, format: "SWISS", roundMinutes: 50 })).id);
  await addEntrants(wren, id, {});
  await addEntrants(wren, id, { names: ["Robin", "Jay"] });

  for (const reported of [Infinity, Infinity, 1]) {
    await pairRound(wren, id, {});
    const [tournament] = await findWholeTournaments(wren.db.client, [Number(id)]);
    const tables = tournament?.rounds.at(-1)?.pairings.filter((pairing) => !isBye(pairing)) ?? [];
    for (const { id: pairingId, seats, position } of tables.slice(0, reported)) {
      const results = seats.map(({ entrantId }, seat) => ({
        entrantId: String(entrantId),
        gamesWon: seat === 0 ? 2 : position % 2,
      }));
      const atTable =
        tournament?.entrants.filter((entrant) => seats.some(({ entrantId }) => entrantId === entrant.id)) ?? [];
      const reporters = members.filter((member) => atTable.some(({ playerId }) => playerId === actorOf(member).id));
      for (const reporter of [...reporters.slice(0, 1), wren])
        await reportResult(reporter, String(pairingId), { results });
    }
  }

  const season = { startsAt: plus(wren.clock(), -120 * DAY), endsAt: plus(wren.clock(), 60 * DAY) };
  await createLeague(wren, { name: "The club's season", ...season, placePoints: [5, 3, 2, 1], bestOf: 8 });
}
