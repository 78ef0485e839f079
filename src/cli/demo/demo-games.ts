import type { GameFacts } from "../../domain/games/game-fields.ts";
import { createGame } from "../../domain/games/games.ts";
import type { DemoPlayers } from "./demo-players.ts";

/** Each game lists its developer, year, fewest players, most players and genres. */
const GAMES = {
  Catan: ["Klaus Teuber", 1995, 3, 4, "Board Game", "Strategy"],
  "Catan: Seafarers": ["Klaus Teuber", 1997, 3, 4, "Board Game", "Strategy"],
  Wingspan: ["Elizabeth Hargrave", 2019, 1, 5, "Board Game", "Card Game"],
  Codenames: ["Vlaada Chvátil", 2015, 2, 8, "Party", "Card Game"],
  Pandemic: ["Matt Leacock", 2008, 2, 4, "Board Game", "Co-op"],
  "Dungeons & Dragons": ["Wizards of the Coast", 2014, 2, 7, "RPG", "Adventure"],
  "Deep Rock Galactic": ["Ghost Ship Games", 2020, 1, 4, "Shooter", "Co-op"],
  "Mario Kart 8 Deluxe": ["Nintendo", 2017, 1, 12, "Racing", "Party"],
  "Stardew Valley": ["ConcernedApe", 2016, 1, 8, "Simulation", "Co-op"],
  "Among Us": ["Innersloth", 2018, 4, 15, "Party"],
  "The Witcher 3: Wild Hunt": ["CD Projekt Red", 2015, 1, 1, "RPG", "Action"],
  "Pokémon Scarlet": ["Game Freak", 2022, 1, 4, "RPG", "Adventure"],
  ゼルダの伝説: ["Nintendo", 1986, 1, 1, "Action", "Adventure"],
} as const;

type GameName = keyof typeof GAMES;

const MORE_FACTS: Partial<Record<GameName, Partial<GameFacts>>> = {
  Catan: { minutes: 90, weight: 2.3 },
  "Catan: Seafarers": { minutes: 90, weight: 2.4, isExpansion: true },
  Wingspan: { minutes: 70, weight: 2.5 },
  Codenames: { minutes: 15, weight: 1.3 },
  Pandemic: { minutes: 45, weight: 2.4 },
  "Dungeons & Dragons": { minutes: 240 },
};

export type Catalogue = Record<GameName, string>;

/** Returns each game's id by its name. */
export async function seedGames({ wren, moss }: DemoPlayers): Promise<Catalogue> {
  const ids: Record<string, string> = {};
  for (const [name, [developer, year, minPlayers, maxPlayers, ...genres]] of Object.entries(GAMES)) {
    const game = { name, developer, year, minPlayers, maxPlayers, genres, ...MORE_FACTS[name as GameName] };
    ids[name] = String((await createGame(wren, game)).id);
  }
  // An admin finds this among the likely duplicates.
  await createGame(moss, { name: "Code Names" });
  return ids as Catalogue;
}
