import { allOf, whenSet, type Condition } from "../../db/sql.ts";

/** Maps each field of a filter to its SQL condition. Leaving a field out is a compile error. */
export type Conditions<Filter> = { [Name in keyof Required<Filter>]: (value: NonNullable<Filter[Name]>) => Condition };

/** Joins the conditions of the fields that are set. */
export function matchesFilter<Filter extends object>(
  filter: Filter,
  conditions: NoInfer<Conditions<Filter>>,
): Condition {
  const names = Object.keys(conditions) as (keyof Filter)[];
  return allOf(...names.map((name) => whenSet(filter[name] ?? null, conditions[name])));
}
