import type { Field } from "../reading/headers.ts";

/** Says how one program's export differs from a plain list of games. Headers are given as their search keys. */
export interface Format {
  name: string;
  /** Tells the format by its shape. `has` is true if the file has any of the headers that it is given. */
  matches: (has: (...keys: string[]) => boolean, keys: string[]) => boolean;
  /** These columns are taken before any other that could fill their fields. */
  columns?: Partial<Record<Field, string>>;
  /** This names the catalogue that the ids in `columns.id` come from. */
  catalogue?: string;
  /** These headers look as if they held a field, and hold something else. */
  misleading?: string[];
  /** This splits a list of developers, besides the usual marks. */
  listSeparator?: RegExp;
  /** Replaces the nested values of a JSON entry that are to be read. */
  flatten?: (entry: Record<string, unknown>) => Record<string, unknown>;
  /** The file has a row for each platform, so the rows of one name and publisher are one game. */
  hasRowPerPlatform?: boolean;
}
