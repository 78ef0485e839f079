import { isPlainObject, mapValues } from "es-toolkit";
import type { Format } from "./format.ts";

function isOwnedCopy(copy: unknown): boolean {
  return (
    isPlainObject(copy) &&
    Object.entries(copy).some(([key, value]) => /^statusOwned$/i.test(key) && Number(value) === 1)
  );
}

/** A backup lists every game that was played. Those that are owned have a copy that says so. */
export const bgStats: Format = {
  name: "BG Stats backup",
  matches: (has) => has("bggid") && has("bggyear", "highestwins"),
  columns: { year: "bggyear", owned: "copies" },
  flatten: (game) =>
    mapValues(game, (value, key) => {
      // An expansion that is a base game too can be played alone.
      if (key === "isExpansion" && Number(game.isBaseGame) === 1) return 0;
      return /^copies$/i.test(key) && Array.isArray(value) ? value.filter(isOwnedCopy).length : value;
    }),
};
