import { allOf, type Condition, whenSet } from "../../db/sql.ts";

/** Gives the SQL for each field of a filter. A field that is missing here does not compile. */
export type Conditions<Filter> = { [Name in keyof Required<Filter>]: (value: NonNullable<Filter[Name]>) => Condition };

/** Joins the conditions of the fields that are set. */
export function matchesFilter<Filter extends object>(
  filter: Filter,
  conditions: NoInfer<Conditions<Filter>>,
): Condition {
  const names = Object.keys(conditions) as (keyof Filter)[];
  return allOf(...names.map((name) => whenSet(filter[name] ?? null, conditions[name])));
}
