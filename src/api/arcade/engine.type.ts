import type { Engine } from "../../domain/arcade/built-in-games.ts";
import { enumType } from "../../graphql/enum-type.ts";

export const EngineEnum = enumType<Engine>("Engine", "A game that this server runs itself.", {
  ADVENTURE: "A text adventure for one player.",
  MAZE: "A turn-based maze for one player.",
  BALLWAR: "A real-time arena for the players of a session.",
});
