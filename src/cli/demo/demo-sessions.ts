import { inZone } from "../../common/calendar.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import { joinSession } from "../../domain/sessions/seats.ts";
import { createSession } from "../../domain/sessions/sessions.ts";
import type { Catalogue } from "./demo-games.ts";
import type { DemoPlayers, Username } from "./demo-players.ts";

type Plan = [
  inDays: number,
  game: keyof Catalogue,
  title: string,
  location: string,
  capacity: number,
  owner: Username,
  ...guests: Username[],
];

const PLANS: Plan[] = [
  [1, "Catan", "Sheep for wood, anyone?", "The back room", 4, "otter", "meeple"],
  [2, "Dungeons & Dragons", "The Sunken Library, part 3", "The long table", 6, "wren", "dicegoblin", "moss", "sova"],
  [
    2,
    "Deep Rock Galactic",
    "Deep dive, beginners welcome",
    "https://example.org/voice",
    4,
    "pixel",
    "tapir",
    "kitsune",
    "sova",
  ],
  [3, "Mario Kart 8 Deluxe", "Grand prix 🏁", "Online", 12, "kitsune", "wren", "pixel", "lantern", "otter"],
  [4, "Wingspan", "Birds and biscuits", "The window table", 5, "moss", "lantern"],
  [6, "Codenames", "Spymasters wanted", "The back room", 8, "meeple", "tapir", "dicegoblin", "wren"],
  [8, "Stardew Valley", "A new farm", "Online", 4, "lantern"],
  [9, "Among Us", "Trust no one", "https://example.org/voice", 10, "dicegoblin", "otter", "pixel"],
];

/** Returns 19:00 in the player's zone, `inDays` days from now. */
export function evening(scope: Scope, inDays: number): Date {
  const day = inZone(scope.clock(), actorOf(scope).timeZone).add({ days: inDays });
  return new Date(day.withPlainTime("19:00").epochMilliseconds);
}

export async function seedSessions(players: DemoPlayers, games: Catalogue): Promise<void> {
  for (const [inDays, game, title, location, capacity, owner, ...guests] of PLANS) {
    const startsAt = evening(players[owner], inDays);
    const { id } = await createSession(players[owner], {
      gameId: games[game],
      title,
      location,
      capacity,
      startsAt,
      durationMinutes: 180,
    });
    for (const guest of guests) await joinSession(players[guest], { id: String(id) });
  }
}
