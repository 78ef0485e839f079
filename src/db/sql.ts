import { Prisma } from "./generated/client.ts";

export type Sql = Prisma.Sql;
export const { sql, raw, join } = Prisma;

/** The conditions that apply, joined by AND. */
export function allOf(...conditions: (Sql | false | null | undefined)[]): Sql {
  const given = conditions.filter((condition) => !!condition);
  return given.length === 0 ? sql`TRUE` : join(given, " AND ");
}

/** `alias` and `names` are always constants of ours. */
export function columnsOf(alias: string, names: readonly string[]): Sql {
  return raw(names.map((name) => `${alias}."${name}"`).join(", "));
}

/** A batch's keys. The subquery hides their number from the planner, which would otherwise plan anew for each small batch. */
export function batchOf(keys: (number | string)[], type: "int" | "text" | "jsonb" = "int"): Sql {
  return sql`(SELECT ${keys}::${raw(type)}[])::${raw(type)}[]`;
}

/** A filter's condition, which applies only when the client gave a value. */
export function given<Value>(value: Value | null | undefined, condition: (value: Value) => Sql | null): Sql | null {
  return value === null || value === undefined ? null : condition(value);
}

type Defined<Fields> = { [Name in keyof Fields]?: Exclude<Fields[Name], undefined> };

/** Leaves out omitted fields, which Prisma refuses under `strictUndefinedChecks`. */
export function defined<Fields extends object>(fields: Fields): Defined<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Defined<Fields>;
}
