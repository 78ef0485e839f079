import { addPlayer, joinSession, joinWaitlist } from "../../domain/sessions/seats.ts";
import { createSeries } from "../../domain/sessions/series.ts";
import { createSession } from "../../domain/sessions/sessions.ts";
import type { Catalogue } from "./demo-games.ts";
import { type Cast, idOf } from "./demo-players.ts";
import { evening } from "./demo-sessions.ts";

export async function seedGameNight(cast: Cast, games: Catalogue): Promise<void> {
  const weekly = {
    gameId: games.Pandemic,
    title: "Weekly game night",
    location: "The back room",
    capacity: 4,
    durationMinutes: 150,
  };
  const [first] = await createSeries(
    cast.wren,
    { ...weekly, startsAt: evening(cast.wren, 5) },
    { unit: "WEEK", every: 1, count: 6 },
  );
  for (const player of [cast.moss, cast.otter, cast.tapir, cast.lantern, cast.pixel])
    await joinWaitlist(player, String(first?.id));

  const surprise = { gameId: games.Codenames, title: "A surprise for Moss 🎂", capacity: 8, durationMinutes: 120 };
  const { id, inviteCode } = await createSession(cast.otter, {
    ...surprise,
    startsAt: evening(cast.otter, 7),
    visibility: "PRIVATE",
  });
  await joinSession(cast.sova, String(id), inviteCode);
  await addPlayer(cast.otter, String(id), idOf(cast.wren));
}
