import type { Format } from "./format.ts";

/** This covers the store's data and a player's library, from the Web API or from a profile. */
export const steam: Format = {
  name: "Steam list",
  matches: (has) => has("appid", "steamappid"),
  // Steam's categories are features, such as "Steam Cloud".
  misleading: ["categories"],
};
