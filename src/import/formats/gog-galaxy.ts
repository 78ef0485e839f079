import type { Format } from "./format.ts";

/** GOG Galaxy has no export of its own, so this is what the usual script writes from its database. */
export const gogGalaxy: Format = {
  name: "GOG Galaxy export",
  matches: (has) =>
    has("title") && (has("platformlist", "gamemins", "sortingtitle") || (has("developers") && has("releasedate"))),
  // The script joins a list with the file's own separator and no space, while a comma in a name has a space after it.
  listSeparator: /,(?! )/,
};
