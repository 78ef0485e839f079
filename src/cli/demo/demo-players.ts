import { createScope, type Scope } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { signUp } from "../../domain/players/sign-up.ts";
import { OPERATOR } from "../../domain/players/visitor.ts";

export const DEMO_PASSWORD = "roll-for-initiative";

/** The first player becomes the admin. */
const PLAYERS = {
  wren: ["Wren", "Europe/London"],
  otter: ["Otter", "Europe/Lisbon"],
  meeple: ["Captain Meeple", "Europe/Berlin"],
  kitsune: ["きつね", "Asia/Tokyo"],
  dicegoblin: ["Dice Goblin", "America/New_York"],
  moss: ["Moss", "Europe/London"],
  sova: ["Сова", "Europe/Kyiv"],
  pixel: ["Pixel", "America/Sao_Paulo"],
  tapir: ["Tapir", "Asia/Kolkata"],
  lantern: ["Lantern", "Europe/London"],
  usher: ["Usher Bot", "UTC"],
} as const;

export type Username = keyof typeof PLAYERS;

/** Holds a scope for each demo player, with which to act as that player. */
export type DemoPlayers = Record<Username, Scope>;

export function idOf(scope: Scope): string {
  return String(scope.caller?.player.id);
}

export async function seedPlayers(services: Services): Promise<DemoPlayers> {
  const players: Partial<DemoPlayers> = {};
  for (const [username, [name, timeZone]] of Object.entries(PLAYERS)) {
    const input = { name, username, timeZone, email: `${username}@example.org`, password: DEMO_PASSWORD };
    players[username as Username] = createScope(
      services,
      (await signUp(createScope(services, null), OPERATOR, input)).caller,
    );
  }
  return players as DemoPlayers;
}
