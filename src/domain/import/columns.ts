import { badInput } from "../../common/errors.ts";
import { identityKey, searchKey } from "../../common/fold.ts";
import { HEADER_KEY_LENGTH } from "./limits.ts";

/** Maps a header that holds ids to the catalogue that they come from. A plain `id` is usually just a row number. */
const CATALOGUES = new Map([
  ["objectid", "bgg"],
  ["bggid", "bgg"],
  ["appid", "steam"],
  ["steamappid", "steam"],
]);

/** Lists the search keys of the headers that can fill each field, the best first. */
const HEADERS = {
  name: ["objectname", "name", "title", "game", "gamename", "gametitle"],
  id: [...CATALOGUES.keys()],
  developer: ["developer", "developers", "publisher"],
  genres: ["genres", "genre"],
  year: ["year", "yearpublished", "releaseyear", "yearofrelease", "releasedate", "released"],
  minPlayers: ["minplayers", "minimumplayers", "playersmin"],
  maxPlayers: ["maxplayers", "maximumplayers", "playersmax"],
};

export type Field = keyof typeof HEADERS;
const FIELDS = Object.keys(HEADERS) as Field[];

/** Holds the headers that the user chose. An empty header leaves its field unread. */
export type Mapping = Map<Field, string>;

/** Holds the position of each field that the file has. */
export type Columns = Map<Field, number>;

export interface Layout {
  columns: Columns;
  /** This names the catalogue that the file's ids come from. */
  catalogue: string;
  /** This column is used where the developer is missing. */
  publisher: number | undefined;
  isSalesChart: boolean;
}

/** Returns the same key for headers that differ only in case or Unicode form. */
export function headerIdentity(header: string): string {
  return identityKey(header.slice(0, HEADER_KEY_LENGTH));
}

function headerKey(header: string): string {
  return searchKey(header.slice(0, HEADER_KEY_LENGTH));
}

export function parseMapping(entries: string[]): Mapping {
  return new Map(
    entries.map((entry) => {
      const [, name = "", header = ""] = /^(.*?)=(.*)$/s.exec(entry) ?? [];
      const field = FIELDS.find((candidate) => searchKey(candidate) === searchKey(name));
      if (!field) throw badInput("map", `must be field=Header, where the field is one of ${FIELDS.join(", ")}`);
      return [field, header.trim()];
    }),
  );
}

export function findColumns(headers: string[], mapping: Mapping): Columns {
  const keys = headers.map(headerKey);
  const chosen = [...mapping].filter(([, header]) => header !== "");
  const columns: Columns = new Map();
  for (const [field, wanted] of chosen) {
    const position = headers.findIndex((header) => headerIdentity(header) === headerIdentity(wanted));
    if (position >= 0) columns.set(field, position);
  }
  const taken = new Set(columns.values());
  for (const field of FIELDS.filter((name) => !mapping.has(name))) {
    const position = HEADERS[field].map((key) => keys.indexOf(key)).find((at) => at >= 0 && !taken.has(at));
    if (position !== undefined) columns.set(field, position);
  }
  return columns;
}

export function listHeaders(headers: string[]): string {
  return `The headers are: ${headers.map((header) => JSON.stringify(header.slice(0, 60))).join(", ")}`;
}

export function layoutOf(headers: string[], mapping: Mapping): Layout {
  const columns = findColumns(headers, mapping);
  for (const [field, header] of mapping) {
    if (header !== "" && !columns.has(field)) {
      throw badInput("map", `names "${header}", which the file does not have. ${listHeaders(headers)}`);
    }
  }
  const keys = headers.map(headerKey);
  const idKey = keys[columns.get("id") ?? -1] ?? "";
  const publisher = columns.has("developer") && keys.includes("publisher") ? keys.indexOf("publisher") : undefined;
  const hasSales = keys.some((key) => key.endsWith("sales"));
  return {
    columns,
    catalogue: CATALOGUES.get(idKey) ?? idKey.slice(0, 40),
    publisher,
    isSalesChart: publisher !== undefined && (hasSales || columns.get("developer") === publisher),
  };
}
