import { DAY, plus } from "../../common/clock.ts";
import { disownPlay } from "../../domain/plays/disowning.ts";
import { confirmPlay, logPlay } from "../../domain/plays/plays.ts";
import { postQuest } from "../../domain/quests/post-quest.ts";
import { setShelf } from "../../domain/shelves/shelves.ts";
import { importPlays } from "../../import/import-plays.ts";
import type { Catalogue } from "./demo-games.ts";
import { idOf, type DemoPlayers, type Username } from "./demo-players.ts";

type GameName = keyof Catalogue;

const SHELVES: Partial<Record<Username, Record<"owns" | "wants", GameName[]>>> = {
  wren: { owns: ["Catan", "Catan: Seafarers", "Pandemic", "Codenames"], wants: ["Wingspan", "Among Us"] },
  moss: { owns: ["Dungeons & Dragons", "Mario Kart 8 Deluxe"], wants: ["Codenames", "Wingspan"] },
  meeple: { owns: ["Wingspan", "Catan"], wants: ["Codenames"] },
  lantern: { owns: ["Among Us", "Codenames"], wants: ["Mario Kart 8 Deluxe", "Among Us"] },
  sova: { owns: ["Stardew Valley"], wants: ["Codenames"] },
};

/** Each play lists its game, how many days ago it was, and its players from the first place to the last. */
const HISTORY: [GameName, number, ...Username[]][] = [
  ["Catan", 150, "meeple", "wren", "moss"],
  ["Wingspan", 122, "wren", "meeple", "sova"],
  ["Catan", 115, "meeple", "moss", "lantern", "wren"],
  ["Catan", 87, "wren", "meeple", "otter"],
  ["Mario Kart 8 Deluxe", 80, "kitsune", "pixel", "wren"],
  ["Wingspan", 73, "sova", "wren"],
  ["Catan", 52, "moss", "wren", "meeple"],
  ["Wingspan", 24, "wren", "moss", "meeple"],
  ["Catan", 17, "wren", "lantern", "moss"],
  ["Catan", 10, "meeple", "wren", "otter", "moss"],
];

const OLD_LOG = `Date,Game,Expansions,Location,Players,Winner,Notes
2023-11-04,Catan,Catan: Seafarers,Kitchen table,"Me (10), Otto (8), Pia (7)",Me,Won with the longest road.
2023-12-16,Wingspan,,Kitchen table,"Me (71), Otto (84)",Otto,`;

async function seedHistory(players: DemoPlayers, games: Catalogue): Promise<void> {
  const { wren, moss } = players;
  for (const [game, daysAgo, ...names] of HISTORY) {
    const results = names.map((name, index) => ({ playerId: idOf(players[name]), place: index + 1 }));
    const [logger = wren, witness = moss] = names.map((name) => players[name]);
    const { id } = await logPlay(logger, {
      gameId: games[game],
      playedAt: plus(wren.clock(), -daysAgo * DAY),
      results,
    });
    await confirmPlay(witness, String(id));
  }
  const mistaken = await logPlay(moss, {
    gameId: games.Codenames,
    playedAt: plus(wren.clock(), -6 * DAY),
    results: [{ playerId: idOf(moss), isWinner: true }, { playerId: idOf(wren) }],
  });
  await disownPlay(wren, String(mistaken.id));
  const together = [{ playerId: idOf(moss) }, { playerId: idOf(wren) }, { name: "Firefly" }];
  await logPlay(moss, {
    gameId: games.Pandemic,
    playedAt: plus(wren.clock(), -3 * DAY),
    minutes: 55,
    location: "The library",
    note: "The last cure came with one card left.",
    results: together.map((result) => ({ ...result, isWinner: true })),
  });
}

export async function seedPlays(players: DemoPlayers, games: Catalogue): Promise<void> {
  for (const [username, shelf] of Object.entries(SHELVES)) {
    for (const mark of ["owns", "wants"] as const)
      for (const game of shelf[mark]) await setShelf(players[username as Username], games[game], { [mark]: true });
  }
  await seedHistory(players, games);
  await importPlays(players.wren, Buffer.from(OLD_LOG), {});
  await postQuest(players.meeple, {
    regionId: "1",
    name: "Master of the aviary",
    description: "Win a game of Wingspan, log it, and have another player confirm it.",
    proof: "RECORDED_WIN",
    gameId: games.Wingspan,
  });
}
