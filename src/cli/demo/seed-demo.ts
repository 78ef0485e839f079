import type { Services } from "../../domain/core/services.ts";
import { logIn } from "../../domain/players/log-in.ts";
import type { Login } from "../../domain/players/tokens.ts";
import { OPERATOR } from "../../domain/players/visitor.ts";
import { seedArcade } from "./demo-arcade.ts";
import { seedClubNight, seedTurnout } from "./demo-club-night.ts";
import { seedClubLife, seedSettings } from "./demo-club.ts";
import { seedGameNight } from "./demo-game-night.ts";
import { seedGames } from "./demo-games.ts";
import { seedMail } from "./demo-mail.ts";
import { seedPictures } from "./demo-pictures.ts";
import { DEMO_PASSWORD, seedPlayers } from "./demo-players.ts";
import { seedPlays } from "./demo-plays.ts";
import { seedQuests } from "./demo-quests.ts";
import { seedSessions } from "./demo-sessions.ts";
import { seedTournament } from "./demo-tournament.ts";

/** Fills an empty community through the same functions as the API, and returns its admin's login. */
export async function seedDemo(services: Services): Promise<Login> {
  const players = await seedPlayers(services);
  await seedSettings(players);
  await seedMail(players);
  const games = await seedGames(players);
  await seedSessions(players, games);
  await seedQuests(players);
  await seedGameNight(players, games);
  await seedArcade(players);
  await seedClubNight(players, games);
  await seedPlays(players, games);
  await seedPictures(players, games);
  await seedClubLife(players);
  await seedTurnout(players, games);
  await seedTournament(players, games);
  return logIn(players.wren, OPERATOR, { login: "wren", password: DEMO_PASSWORD });
}
