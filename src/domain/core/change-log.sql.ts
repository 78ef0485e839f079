import { lowerFirst } from "es-toolkit";
import { sql, type Expression, type RawBuilder } from "kysely";
import type { PendingChange } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { anyOf, compileOnce, type Condition, type Query } from "../../db/sql.ts";
import type { TableWithId } from "./locks.sql.ts";
import type { Viewer } from "./pages.sql.ts";

/** Selects the ids of one type's rows that refer to any of these things. */
export type Reference = (ids: Expression<number[]>) => Expression<unknown>;

/** Says how a `Node` type appears in the log of changes. */
export interface LogRules {
  table: TableWithId;
  /** Members get entries about the rows that this shows to a stranger. Without it, they get all. */
  canSee?: (viewer: Viewer) => Condition;
  /** By the type that they refer to, these find the rows that change when such a thing goes or is hidden. */
  mentions?: Record<string, Reference[]>;
  /** These find the rows that go with it. */
  partOf?: Record<string, Reference[]>;
}

export type LoggedTypes = [type: string, rules: LogRules][];

/** `own` is the column that holds the id of the row that refers. */
export function byColumn<Table extends keyof DB>(
  table: Table,
  column: keyof DB[Table] & string,
  own = "id" as keyof DB[Table] & string,
): Reference {
  return (ids) => sql`SELECT ${sql.id(own)} FROM ${sql.table(table)} WHERE ${sql.id(column)} = ${anyOf(ids)}`;
}

/** The first condition lets a partial index serve. */
export function byListColumn<Table extends TableWithId>(table: Table, column: keyof DB[Table] & string): Reference {
  return (ids) =>
    sql`SELECT id FROM ${sql.table(table)} WHERE ${sql.id(column)} <> '{}' AND ${sql.id(column)} && ${ids}::int[]`;
}

/** No player has this id, so what it may see, every member may. */
export const STRANGER_ID = 0;

function isShared({ canSee }: LogRules): Condition {
  return canSee ? sql`(${canSee(sql.lit(STRANGER_ID))}) IS TRUE` : sql.lit(true);
}

function audienceIf(condition: Expression<unknown>): RawBuilder<unknown> {
  return sql`(CASE WHEN ${condition} THEN 'ALL' ELSE 'ADMINS' END)::audience`;
}

const INSERT = sql`INSERT INTO pending_changes (type, "subjectType", "subjectId", audience, "actorId", at, "heldFor")`;

export type Cause = Pick<PendingChange, "actorId" | "at" | "heldFor">;
type CauseValues = { [Name in keyof Cause]: Expression<Cause[Name]> };

/** Takes the entries as JSON. One with no audience gets it from its subject's row, which must be of these types. */
export function compileEntriesInsert(types: LoggedTypes): (values: { entries: string }) => Query<unknown> {
  const lookups = types.map(
    ([type, rules]) => sql`WHEN entry."subjectType" = ${sql.lit(type)}
      THEN (SELECT ${isShared(rules)} FROM ${sql.table(rules.table)} WHERE id = entry."subjectId")`,
  );
  const audience = types.length > 0 ? audienceIf(sql`CASE ${sql.join(lookups, sql` `)} END`) : sql`NULL`;
  return compileOnce(
    ({ entries }) => sql`${INSERT}
      SELECT type, "subjectType", "subjectId", coalesce(audience, ${audience}), "actorId", at, NULL
      FROM json_populate_recordset(NULL::pending_changes, ${entries}::json) WITH ORDINALITY entry ORDER BY ordinality`,
  );
}

interface Part {
  logged: LoggedTypes[number];
  references: Reference[];
  verb: Expression<unknown>;
  audience: Expression<unknown>;
}

function selectEntries(
  [type, { table }]: LoggedTypes[number],
  found: Expression<unknown>[],
  entry: Pick<Part, "verb" | "audience">,
  { actorId, at, heldFor }: CauseValues,
): RawBuilder<unknown> {
  return sql`
    SELECT ${sql.lit(`${lowerFirst(type)}.`)} || ${entry.verb}, ${sql.lit(type)}, id, ${entry.audience},
      ${actorId}::int, ${at}::timestamptz, ${heldFor}::int
    FROM ${sql.table(table)} WHERE id IN (${sql.join(found, sql` UNION ALL `)})`;
}

/** Logs a change of each row that `found` selects. */
export function insertChanged(
  logged: LoggedTypes[number],
  found: Expression<unknown>,
  cause: CauseValues,
): Query<unknown> {
  const entry = { verb: sql.lit("changed"), audience: audienceIf(isShared(logged[1])) };
  return sql`${INSERT} ${selectEntries(logged, [found], entry, cause)}`;
}

/** A thing is about to be deleted, or members have just lost sight of it, or gained it. */
export type Fate = "deleted" | "hidden" | "shown";

/** Logs what that does to the rows that refer to things of one type. It gives null if no row can. */
export function compileSideEffectsInsert(
  types: LoggedTypes,
  target: string,
  fate: Fate,
): ((values: Cause & { ids: number[] }) => Query<unknown>) | null {
  const parts = types
    .flatMap((logged): Part[] => {
      const [, rules] = logged;
      const [mentions = [], partOf = []] = [rules.mentions?.[target], rules.partOf?.[target]];
      if (fate === "deleted") {
        const audience = audienceIf(isShared(rules));
        return [
          { logged, references: mentions, verb: sql.lit("changed"), audience },
          { logged, references: partOf, verb: sql.lit("deleted"), audience },
        ];
      }
      const verb = sql`CASE WHEN ${isShared(rules)} THEN 'changed' ELSE 'deleted' END`;
      return [{ logged, references: [...mentions, ...partOf], verb, audience: sql`'MEMBERS'::audience` }];
    })
    .filter(({ references }) => references.length > 0);
  if (parts.length === 0) return null;
  return compileOnce((values) => {
    const selects = parts.map(({ logged, references, ...entry }) =>
      selectEntries(
        logged,
        references.map((reference) => reference(values.ids)),
        entry,
        values,
      ),
    );
    return sql`${INSERT} ${sql.join(selects, sql` UNION ALL `)}`;
  });
}
