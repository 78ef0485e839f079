import type { Format } from "./format.ts";

export const salesChart: Format = {
  name: "Sales chart",
  matches: (has, keys) => has("publisher") && keys.some((key) => key.endsWith("sales")),
  hasRowPerPlatform: true,
};
