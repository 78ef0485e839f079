import { isPlainObject, maxBy } from "es-toolkit";
import { messageOf } from "../../common/errors.ts";
import { MAX_ROW_BYTES } from "../limits.ts";
import type { Choices } from "./choices.ts";
import { entryTable, type Entry } from "./entry-table.ts";
import { fieldsOf } from "./find-header.ts";
import { jsonLists, type JsonList, type Source } from "./json-lists.ts";
import { unreadable, type RowProblem, type Table } from "./table.ts";

const GAMES_KEY = /^((board|video|owned|rg)[ _]?)?(games|jeux|spiele|juegos)$/i;

function parseEntry({ line, text }: Source): Entry | RowProblem {
  if (text.length > MAX_ROW_BYTES) return { line, message: `The entry has over ${MAX_ROW_BYTES} bytes.` };
  try {
    const values: unknown = JSON.parse(text.toString());
    // Steam's store wraps each game in a reply.
    if (isPlainObject(values) && values.success === true && isPlainObject(values.data))
      return { line, values: values.data };
    return isPlainObject(values)
      ? { line, values }
      : { line, message: 'The entry must be an object, as {"name": "Go"}.' };
  } catch (error) {
    return { line, message: `The entry is not valid JSON: ${messageOf(error)}.` };
  }
}

function* entriesOf(list: JsonList): Generator<Entry | RowProblem> {
  for (const source of list.sources()) yield parseEntry(source);
}

function scoreList(list: JsonList, choices: Choices): number {
  const [first] = entriesOf(list);
  if (!first) return -1;
  return "values" in first ? fieldsOf(Object.keys(first.values), choices).length : 0;
}

/** Reads the list that is called games, or else the one whose entries look most like games. */
export function jsonTable(text: Buffer, first: number, choices: Choices): Table {
  const lists = jsonLists(text, first);
  const named = lists.filter(({ key }) => GAMES_KEY.test(key));
  const list = maxBy(named.length > 0 ? named : lists, (candidate) => scoreList(candidate, choices));
  if (!list) throw unreadable("The JSON holds no list of games.");
  const isUnsure = lists.length > 1 && named.length !== 1;
  const warnings = isUnsure ? [`The JSON has several lists, and only ${JSON.stringify(list.key)} was read.`] : [];
  const unreadLists = lists.filter((other) => other !== list && !other.sources().next().done).map(({ key }) => key);
  return { ...entryTable("JSON", () => entriesOf(list)), unreadLists, warnings };
}
