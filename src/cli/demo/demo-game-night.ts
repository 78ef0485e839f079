import { setRole } from "../../domain/admin/roles-and-suspension.ts";
import { createSeries } from "../../domain/series/series.ts";
import { addPlayer, joinSession, joinWaitlist } from "../../domain/sessions/seats.ts";
import { createSession } from "../../domain/sessions/sessions.ts";
import type { Catalogue } from "./demo-games.ts";
import { idOf, type DemoPlayers } from "./demo-players.ts";
import { evening } from "./demo-sessions.ts";

export async function seedGameNight(players: DemoPlayers, games: Catalogue): Promise<void> {
  const weekly = {
    gameId: games.Pandemic,
    title: "Weekly game night",
    location: "The back room",
    capacity: 4,
    durationMinutes: 150,
  };
  const [first, second] = await createSeries(
    players.wren,
    { ...weekly, startsAt: evening(players.wren, 5) },
    { unit: "WEEK", every: 1, count: 6 },
  );
  for (const player of [players.moss, players.otter, players.tapir, players.lantern, players.pixel])
    await joinWaitlist(player, { id: String(first?.id) });
  await setRole(players.wren, idOf(players.usher), "BOT");
  await joinSession(players.usher, { id: String(second?.id), onBehalfOf: idOf(players.moss) });

  const surprise = { gameId: games.Codenames, title: "A surprise for Moss 🎂", capacity: 8, durationMinutes: 120 };
  const { id, inviteCode } = await createSession(players.otter, {
    ...surprise,
    startsAt: evening(players.otter, 7),
    visibility: "PRIVATE",
  });
  await joinSession(players.sova, { id: String(id), inviteCode });
  await addPlayer(players.otter, String(id), idOf(players.wren));
}
