import type { Format } from "./format.ts";

/** The CSV export and the XML have the same names for most things. */
export const boardGameGeek: Format = {
  name: "BoardGameGeek collection",
  matches: (has) => has("objectid") && has("objectname", "collid", "subtype"),
  // The column `year` is for a custom edition that the user describes, and is nearly always empty.
  columns: { year: "yearpublished" },
};
