import { badInput } from "../../common/errors.ts";
import { searchKey } from "../../common/fold.ts";
import { fieldsIn, type Vocabulary } from "./header-row.ts";

/** The user says with these how a file is to be read. */
export interface ReadOptions {
  /** Each entry has the form `field=Header` or `field=number`. */
  map?: string[];
  /** This is false for a file whose first row is no header. */
  header?: boolean;
  encoding?: string;
  /** A workbook's sheet is chosen by its name or its number. */
  sheet?: string;
}

export interface Choices<Field extends string = string> extends Omit<ReadOptions, "map" | "header"> {
  vocabulary: Vocabulary<Field>;
  /** Holds the columns that the user chose. An empty text leaves its field unread. */
  mapping: Map<Field, string>;
  hasHeader: boolean;
}

function parseMapEntry<Field extends string>(entry: string, fields: Field[]): [Field, string] {
  const [, name = "", header = ""] = /^(.*?)=(.*)$/s.exec(entry) ?? [];
  const field = fields.find((candidate) => searchKey(candidate) === searchKey(name));
  if (!field) throw badInput("map", `must be field=Header, where the field is one of ${fields.join(", ")}`);
  return [field, header.trim()];
}

export function parseChoices<Field extends string>(
  vocabulary: Vocabulary<Field>,
  { map = [], header = true, encoding, sheet }: ReadOptions = {},
): Choices<Field> {
  const mapping = new Map(map.map((entry) => parseMapEntry(entry, fieldsIn(vocabulary))));
  if (!header && !mapping.has(vocabulary.required[0])) mapping.set(vocabulary.required[0], "1");
  return { vocabulary, mapping, hasHeader: header, encoding, sheet };
}
