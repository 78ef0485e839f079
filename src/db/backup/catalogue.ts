import type pg from "pg";

// A backup may be from any release, so tables are read from PostgreSQL's catalogue and not from Prisma Client.

/** Guildhall's tables are in `public`, and each plug-in's are in a schema of its own. */
const OURS = `pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname ~ '^(public$|plugin_)'`;
const NAME = `concat_ws('.', nullif(n.nspname, 'public'), c.relname)`;
const IDENTIFIER = `format('%I.%I', n.nspname, c.relname)`;

export interface Table {
  /** A plug-in's table has its schema before its name. */
  name: string;
  schema: string;
  /** This is the name as SQL needs it. */
  identifier: string;
  columns: { name: string; type: string }[];
}

export async function readTables(client: Pick<pg.Pool, "query">): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT ${NAME} AS name, n.nspname AS schema, ${IDENTIFIER} AS identifier,
      json_agg(json_build_object('name', a.attname, 'type', format_type(a.atttypid, a.atttypmod)) ORDER BY a.attnum) AS columns
    FROM ${OURS} JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
    WHERE c.relkind = 'r' AND c.relname <> '_prisma_migrations'
    GROUP BY n.nspname, c.relname ORDER BY n.nspname DESC, c.relname`);
  return rows;
}

/** Returns each sequence's last value, so that a restore never reuses the id of a deleted row. */
export async function readSequences(client: pg.ClientBase): Promise<Record<string, string>> {
  const { rows } = await client.query<{ name: string; value: string }>(`
    SELECT ${NAME} AS name, s.last_value::text AS value
    FROM ${OURS} JOIN pg_sequences s ON s.schemaname = n.nspname AND s.sequencename = c.relname WHERE s.last_value IS NOT NULL`);
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}

/** Sets those of the sequences that belong to these tables. */
export async function setSequences(
  client: pg.ClientBase,
  values: Record<string, string>,
  tables: Table[],
): Promise<void> {
  await client.query(
    `SELECT setval(c.oid, value::bigint) FROM ${OURS} JOIN json_each_text($1) ON key = ${NAME}
     JOIN pg_depend d ON d.objid = c.oid AND d.deptype IN ('a', 'i') WHERE d.refobjid = ANY($2::text[]::regclass[])`,
    [JSON.stringify(values), tables.map(({ identifier }) => identifier)],
  );
}

export interface ForeignKey {
  table: string;
  identifier: string;
  name: string;
  /** This is its first column. */
  column: string;
  target: string;
  definition: string;
}

export async function readForeignKeys(client: Pick<pg.Pool, "query">, tables: string[]): Promise<ForeignKey[]> {
  const { rows } = await client.query<ForeignKey>(
    `SELECT ${NAME} AS "table", ${IDENTIFIER} AS identifier, k.conname AS name, a.attname AS "column",
       k.confrelid::regclass::text AS target, pg_get_constraintdef(k.oid) AS definition
     FROM ${OURS} JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'f'
     JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = k.conkey[1] WHERE ${NAME} = ANY($1) ORDER BY k.oid`,
    [tables],
  );
  return rows;
}
