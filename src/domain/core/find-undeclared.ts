import { difference } from "es-toolkit";
import { readForeignKeys, readTables } from "../../db/backup/catalogue.ts";
import type { Database } from "../../db/database.ts";
import type { DomainFeature } from "./feature.ts";
import { tablesOf } from "./table-rules.ts";

/** Holds the features against the tables of one schema, and returns a sentence for each thing that they leave out. */
export async function findUndeclared(db: Database, features: DomainFeature[], schema: string): Promise<string[]> {
  const { pool } = db.connection;
  const stored = (await readTables(pool)).filter((table) => table.schema === schema);
  const keys = await readForeignKeys(
    pool,
    stored.map(({ name }) => name),
  );
  const declared = tablesOf(features);
  const problems = difference(
    declared.map(([name]) => name),
    stored.map(({ name }) => name),
  ).map((name) => `No migration creates the table ${name}.`);
  for (const { name, columns } of stored) {
    const [[, rules] = [], second] = declared.filter(([table]) => table === name);
    if (!rules || second) {
      problems.push(`The table ${name} must be declared once in \`tables\`.`);
      continue;
    }
    const { personal = {}, expiry } = rules;
    const names = columns.map((column) => column.name);
    const omitted = Object.values(personal).flatMap((rule) => (rule && "omit" in rule && rule.omit) || []);
    for (const column of difference([...Object.keys(personal), ...omitted, ...(expiry ? [expiry.column] : [])], names))
      problems.push(`The table ${name} has no column ${column}.`);
    if (!expiry && names.includes("expiresAt")) problems.push(`The table ${name} needs an \`expiry\`.`);
    for (const { table, column, target, definition } of keys) {
      if (table !== name || target !== "players") continue;
      const action = / ON DELETE (CASCADE|SET NULL)/.exec(definition)?.[1]?.replace("CASCADE", "DELETE");
      const { onDelete } = personal[column] ?? {};
      if (!onDelete) problems.push(`${name}.${column} names a player, and needs a rule in \`personal\`.`);
      else if (onDelete === "AT_LAST" ? !action : action && action !== onDelete)
        problems.push(`The \`onDelete\` of ${name}.${column} does not agree with its foreign key.`);
    }
  }
  return problems;
}
