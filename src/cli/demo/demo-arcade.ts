import { createScenario } from "../../domain/arcade/scenarios.ts";
import { makeMove, startAdventure, startMatch } from "../../domain/arcade/turns.ts";
import { postQuest } from "../../domain/quests/post-quest.ts";
import type { Cast } from "./demo-players.ts";

const COURTYARD = `1 7 13
#############
#@          #
# ## ### ## #
#           #
# ## ### ## #
#          %#
#############
`;

export async function seedArcade(cast: Cast): Promise<void> {
  const { id, gameId } = await startMatch(cast.otter, "MAZE", {});
  for (let turn = 0; turn < 8; turn++) await makeMove(cast.otter, "MAZE", { matchId: String(id), turn }, "WAIT");
  await startAdventure(cast.moss, "Bramble", {});
  await createScenario(cast.pixel, "MAZE", { name: "The Courtyard", source: COURTYARD });
  await postQuest(cast.kitsune, {
    regionId: "1",
    name: "Pass the course",
    description: "Reach the instructor of the maze with three skills.",
    proof: "MATCH_WIN",
    gameId: String(gameId),
  });
}
