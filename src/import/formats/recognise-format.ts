import { bgStats } from "./bg-stats.ts";
import { boardGameGeek } from "./board-game-geek.ts";
import type { Format } from "./format.ts";
import { gogGalaxy } from "./gog-galaxy.ts";
import { myludo } from "./myludo.ts";
import { playnite } from "./playnite.ts";
import { salesChart } from "./sales-chart.ts";
import { steam, steamLibraryTable } from "./steam.ts";

const FORMATS = [boardGameGeek, bgStats, myludo, steam, steamLibraryTable, salesChart, playnite, gogGalaxy];

/** Takes the search keys of a file's headers. A plain list of games has no format. */
export function recogniseFormat(keys: string[]): Format | undefined {
  const has = (...wanted: string[]): boolean => wanted.some((key) => keys.includes(key));
  return FORMATS.find((format) => format.matches(has, keys));
}
