import { updateProfile } from "../../domain/players/account.ts";
import { postQuest } from "../../domain/quests/post-quest.ts";
import { finishQuest, takeQuest } from "../../domain/quests/quest-steps.ts";
import { listRegions } from "../../domain/regions/region-reads.ts";
import { createRegion } from "../../domain/regions/regions.ts";
import { awardPoints } from "../../domain/scores/ledger.ts";
import { idOf, type DemoPlayers, type Username } from "./demo-players.ts";

const PRIZES: Partial<Record<Username, number>> = {
  meeple: 10_500,
  kitsune: 7800,
  wren: 5200,
  otter: 3000,
  sova: 3000,
  moss: 900,
};

type Plan = [
  author: Username,
  name: string,
  description: string,
  proof: "HONOR" | "APPROVAL",
  taker?: Username,
  handedIn?: true,
];

const QUESTS: Plan[] = [
  ["meeple", "Teach a newcomer", "Teach any game to someone who has never played it.", "HONOR", "pixel", true],
  ["kitsune", "Rainbow Road, no falls", "Three laps without leaving the track.", "HONOR", "tapir", true],
  ["wren", "Paint the goblins", "Six unpainted goblins are waiting in the cupboard.", "APPROVAL", "dicegoblin", true],
  ["otter", "Write up last week", "Two paragraphs on what happened in the Sunken Library.", "APPROVAL", "moss"],
  ["meeple", "Win without a road", "Win a game of Catan without ever holding Longest Road.", "HONOR"],
  ["sova", "Sort the box", "Count the pieces in the club's Pandemic, and bag them.", "APPROVAL"],
  ["lantern", "Bring a friend", "Bring someone new to any session this month.", "HONOR"],
];

export async function seedQuests(players: DemoPlayers): Promise<void> {
  for (const name of ["The Harbour", "The Uplands"]) await createRegion(players.wren, name);
  const regions = await listRegions(players.wren);
  const regionAt = (index: number): string => String(regions[index % regions.length]?.id);

  for (const [index, player] of Object.values(players).entries())
    await updateProfile(player, { regionId: regionAt(index) });
  for (const [username, points] of Object.entries(PRIZES)) {
    await awardPoints(players.wren, idOf(players[username as Username]), { points, reason: "Winter tournament" });
  }
  for (const [index, [author, name, description, proof, taker, handedIn]] of QUESTS.entries()) {
    const id = String((await postQuest(players[author], { regionId: regionAt(index), name, description, proof })).id);
    if (taker) await takeQuest(players[taker], id);
    if (taker && handedIn) await finishQuest(players[taker], id);
  }
}
