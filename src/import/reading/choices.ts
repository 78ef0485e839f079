import iconv from "iconv-lite";
import { badInput } from "../../common/errors.ts";
import { searchKey } from "../../common/fold.ts";
import { FIELDS, type Field } from "./headers.ts";

/** The user says with these how a file is to be read. */
export interface ReadOptions {
  /** Each entry has the form `field=Header` or `field=number`. */
  map?: string[];
  /** This is false for a file whose first row is a game. */
  header?: boolean;
  encoding?: string;
  /** A workbook's sheet is chosen by its name or its number. */
  sheet?: string;
  ownedOnly?: boolean;
}

/** Holds the columns that the user chose. An empty text leaves its field unread. */
export type Mapping = Map<Field, string>;

export interface Choices extends Omit<ReadOptions, "map" | "header"> {
  mapping: Mapping;
  hasHeader: boolean;
}

function parseMapEntry(entry: string): [Field, string] {
  const [, name = "", header = ""] = /^(.*?)=(.*)$/s.exec(entry) ?? [];
  const field = FIELDS.find((candidate) => searchKey(candidate) === searchKey(name));
  if (!field) throw badInput("map", `must be field=Header, where the field is one of ${FIELDS.join(", ")}`);
  return [field, header.trim()];
}

export function requireKnownEncoding(encoding: string | undefined): void {
  if (encoding !== undefined && !iconv.encodingExists(encoding))
    throw badInput("encoding", "must be the name of an encoding, such as utf-8, windows-1250 or shift_jis");
}

export function parseChoices({ map = [], header = true, ...others }: ReadOptions): Choices {
  requireKnownEncoding(others.encoding);
  const mapping = new Map(map.map(parseMapEntry));
  if (!header && !mapping.has("name")) mapping.set("name", "1");
  return { ...others, mapping, hasHeader: header };
}
