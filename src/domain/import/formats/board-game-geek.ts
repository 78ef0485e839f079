import type { Format } from "./format.ts";

/** The CSV export and the XML have the same names for most things. */
export const boardGameGeek: Format = {
  name: "BoardGameGeek collection",
  matches: (has) => has("objectid") && has("objectname", "collid", "subtype"),
  // The column `year` belongs to the edition that the user owns, and is nearly always empty.
  columns: { year: "yearpublished" },
};
