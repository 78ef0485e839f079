import type { Format } from "./format.ts";

export const myludo: Format = {
  name: "Myludo collection",
  matches: (has) => has("titre") && has("soustitre") && has("edition"),
  columns: { id: "id", year: "edition", isExpansion: "type" },
  catalogue: "myludo",
  listSeparator: /,/,
};
