import type pg from "pg";

/**
 * Sets everything that the code relies on, since a server, a database or a role may have any default. In a zone other
 * than UTC, Prisma's adapter shifts both reads and writes, so the error is hard to see. Hosted databases often keep
 * pg_trgm in a schema of its own. A database that is set to be read-only is left so.
 */
const SETTINGS = `
  SET TIME ZONE 'UTC';
  SET DateStyle = 'ISO, MDY';
  SET IntervalStyle = postgres;
  SET client_encoding = 'UTF8';
  SET extra_float_digits = 1;
  SET standard_conforming_strings = on;
  SET array_nulls = on;
  SET transform_null_equals = off;
  SET gin_fuzzy_search_limit = 0;
  SET default_transaction_isolation = 'read committed';
  SET statement_timeout = '15s';
  SET lock_timeout = '10s';
  SET idle_in_transaction_session_timeout = '8s';
  SET idle_session_timeout = 0;
  SET work_mem = '16MB';
  SET jit = off;
  SELECT set_config('transaction_timeout', '0', false) WHERE current_setting('transaction_timeout', true) <> '0';
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
  SELECT set_config('session_replication_role', 'origin', false) WHERE current_setting('session_replication_role') = 'replica';
  SELECT current_setting('transaction_read_only') = 'on' AS "isReadOnly", set_config('search_path',
    concat_ws(', ', 'public', (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'pg_trgm')), false)`;

export async function applySessionSettings(client: pg.ClientBase): Promise<{ isReadOnly: boolean }> {
  // Several statements give a list of results, whatever the types say.
  const results = (await client.query(SETTINGS)) as unknown as pg.QueryResult<{ isReadOnly: boolean }>[];
  return { isReadOnly: results.at(-1)?.rows[0]?.isReadOnly === true };
}
