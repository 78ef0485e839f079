import { createScenario } from "../../domain/arcade/scenarios.ts";
import { makeMove, startAdventure, startMatch } from "../../domain/arcade/turns.ts";
import { startBallWar } from "../../domain/ballwar/round-actions.ts";
import { listGames } from "../../domain/games/game-reads.ts";
import { postQuest } from "../../domain/quests/post-quest.ts";
import { joinSession } from "../../domain/sessions/seats.ts";
import { createSession } from "../../domain/sessions/sessions.ts";
import type { DemoPlayers } from "./demo-players.ts";

const COURTYARD = `1 7 13
#############
#@          #
# ## ### ## #
#           #
# ## ### ## #
#          %#
#############
`;

async function playBallWar({ wren, sova, tapir }: DemoPlayers): Promise<void> {
  const [game] = (await listGames(wren, { filter: { name: "BallWar" }, orderBy: "NAME", first: 1 })).nodes;
  const session = await createSession(wren, {
    gameId: String(game?.id),
    capacity: 8,
    durationMinutes: 60,
    title: "Lunchtime arena",
  });
  for (const player of [sova, tapir]) await joinSession(player, { id: String(session.id) });
  await startBallWar(wren, String(session.id), { seconds: 15 });
}

export async function seedArcade(players: DemoPlayers): Promise<void> {
  const { id, gameId } = await startMatch(players.otter, "MAZE", {});
  for (let turn = 0; turn < 8; turn++) await makeMove(players.otter, "MAZE", { matchId: String(id), turn }, "WAIT");
  await startAdventure(players.moss, "Bramble", {});
  await playBallWar(players);
  await createScenario(players.pixel, "MAZE", { name: "The Courtyard", source: COURTYARD });
  await postQuest(players.kitsune, {
    regionId: "1",
    name: "Pass the course",
    description: "Reach the instructor of the maze with three skills.",
    proof: "MATCH_WIN",
    gameId: String(gameId),
  });
}
