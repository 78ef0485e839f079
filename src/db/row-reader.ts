import pg from "pg";
import { remember } from "../common/maps.ts";

type Parser = (text: string) => unknown;
export type Cells = (string | null)[];
export type RowReader = (cells: Cells) => unknown;

const { DATE, TIMESTAMPTZ, INT8 } = pg.types.builtins;
const INT4_LIST = 1007;

/** V8 reads PostgreSQL's format as it is, but would take the year 0045 for 2045. Every connection is in UTC. */
function parseInstant(text: string): Date {
  return new Date(text.startsWith("00") ? `${text.replace(" ", "T")}:00` : text);
}

/** As Prisma reads them. */
const PARSERS: Partial<Record<number, Parser>> = {
  [DATE]: (text) => new Date(text),
  [TIMESTAMPTZ]: parseInstant,
  [INT8]: BigInt,
  [INT4_LIST]: (text) => JSON.parse(`[${text.slice(1, -1).replaceAll("NULL", "null")}]`) as unknown,
};

/** By columns. Those are written in our statements and never come from a user, so there are only so many. */
const readers = new Map<string, RowReader>();

/** A function with an object literal for these columns, which V8 runs many times faster than a loop over their names. */
export function rowReaderFor(columns: pg.FieldDef[]): RowReader {
  const signature = columns.map(({ name, dataTypeID }) => `${name} ${dataTypeID}`).join();
  return remember(readers, signature, () => {
    const parsers = columns.map(
      ({ dataTypeID }) => PARSERS[dataTypeID] ?? (pg.types.getTypeParser(dataTypeID) as Parser),
    );
    const properties = columns.map(
      ({ name }, at) => `${JSON.stringify(name)}: cells[${at}] === null ? null : parsers[${at}](cells[${at}])`,
    );
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- only quoted column names enter the code
    const create = new Function("parsers", `return (cells) => ({ ${properties.join()} })`);
    return (create as (parsers: Parser[]) => RowReader)(parsers);
  });
}
