import type { Format } from "./format.ts";

/** This covers the store's data and a player's library, from the Web API or from a profile. */
export const steam: Format = {
  name: "Steam list",
  matches: (has) => has("appid", "steamappid"),
  columns: { isExpansion: "type" },
  // Steam's categories are features, such as "Steam Cloud".
  misleading: ["categories"],
};

/** The usual exporter of a library heads the app's id with a plain `id`. */
export const steamLibraryTable: Format = {
  name: steam.name,
  matches: (has) => has("game") && has("id") && has("hours") && has("lastplayed", "metascore", "steamdeck"),
  columns: { id: "id" },
  catalogue: "steam",
};
