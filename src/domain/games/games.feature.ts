import { onDeletePlayer } from "../core/row-steps.ts";
import type { Feature } from "../core/services.ts";

export const games: Feature = { withdrawalSteps: [onDeletePlayer("games", "creatorId", "SET NULL")] };
