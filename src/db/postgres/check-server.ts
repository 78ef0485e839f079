import pg from "pg";
import { messageOf } from "../../common/errors.ts";

const OLDEST_VERSION = 15;

interface Facts {
  version: number;
  encoding: string;
  firstSchema: string | null;
  hiddenExtensionSchema: string | null;
  hasCommunity: boolean;
}

const FACTS = `
  SELECT current_setting('server_version_num')::int / 10000 AS version,
    current_setting('server_encoding') AS encoding,
    current_schema() AS "firstSchema",
    (SELECT extnamespace::regnamespace::text FROM pg_extension
      WHERE extname = 'pg_trgm' AND NOT has_schema_privilege(extnamespace, 'USAGE')) AS "hiddenExtensionSchema",
    EXISTS (SELECT FROM pg_tables WHERE schemaname = 'public' AND tablename = 'community') AS "hasCommunity"`;

/** Throws, with advice, if Guildhall cannot work on this database. */
export async function checkServer(pool: pg.Pool, url: string): Promise<void> {
  const [facts] = (await pool.query<Facts>(FACTS)).rows as [Facts];
  const { version, encoding, firstSchema, hiddenExtensionSchema, hasCommunity } = facts;
  if (version < OLDEST_VERSION) throw new Error(`it is PostgreSQL ${version}; use ${OLDEST_VERSION} or later.`);
  if (encoding !== "UTF8") throw new Error(`its encoding is ${encoding}; create the database with UTF8.`);
  if (firstSchema !== "public") throw new Error("it has no schema named public that its user may use; create one.");
  // Only the first migration needs the extension by name.
  if (hiddenExtensionSchema !== null && !hasCommunity)
    throw new Error(`pg_trgm is in the schema ${hiddenExtensionSchema}; grant its user USAGE on that schema.`);

  if ((new URLSearchParams(url.split("?")[1]).get("schema") ?? "public") !== "public") {
    const advice = "Guildhall keeps its tables in the schema public. Remove ?schema=";
    if (!hasCommunity) throw new Error(`${advice}, and give it a database of its own.`);
    console.warn(`${advice} from DATABASE_URL, where it is ignored.`);
  }
}

/**
 * A pooler in transaction mode would lose our settings, prepared statements and LISTEN. It is detected when two clients
 * get the same backend, or one client gets two.
 */
export async function refuseTransactionPooler(options: pg.ClientConfig): Promise<void> {
  const [one, other] = [new pg.Client(options), new pg.Client(options)];
  const backendOf = async (client: pg.Client): Promise<number | undefined> =>
    (await client.query<{ pid: number }>("SELECT pg_backend_pid() AS pid")).rows[0]?.pid;
  try {
    for (const client of [one, other]) await client.on("error", () => undefined).connect();
    const first = await backendOf(one);
    await other.query("BEGIN");
    if ((await backendOf(other)) !== first && (await backendOf(one)) === first) return;
    throw new Error(
      "it leads to a pooler in transaction mode, such as PgBouncer. Connect directly, or set pool_mode = session.",
    );
  } finally {
    await Promise.all([one.end(), other.end()]);
  }
}

/** The driver reads `sslmode=require` and `prefer` as `verify-full`, which surprises those who know psql. */
export function explainFailure(error: unknown): string {
  const message = messageOf(error);
  if (message.includes("does not support SSL"))
    return `${message}, and sslmode=prefer does not fall back. Use sslmode=disable, or turn TLS on in PostgreSQL.`;
  if (message.includes("certificate"))
    return `${message}. Add sslrootcert=FILE to trust its certificate, or use sslmode=no-verify to encrypt without checking it.`;
  return message;
}
