import type { Format } from "./format.ts";

export const playnite: Format = {
  name: "Playnite library",
  matches: (has) =>
    has("name") && has("isinstalled", "completionstatus", "sortingname", "pluginid", "installdirectory"),
  // Playnite's categories are the user's own shelves, such as "Backlog".
  misleading: ["categories"],
};
