import { LRUCache } from "lru-cache";
import type pg from "pg";

const MAX_NAMES = 500;
const MAX_PARAMETERS = 30;

/** Returns the name under which to prepare a statement, or an empty one for none. */
export type StatementNamer = (text: string, parameters: number) => string;

/**
 * Names statements, so that each connection parses and plans each of them only once. A statement with many parameters
 * spells out a list, and gets no name. A connection keeps every statement that it has prepared, so it is closed once
 * `MAX_NAMES` new names have been issued since its first use.
 */
export function statementNamer(pool: pg.Pool): StatementNamer & { forget(): void } {
  const names = new LRUCache<string, string>({ max: MAX_NAMES });
  let issued = 0;

  const issuedAtFirstUse = new WeakMap<pg.PoolClient, number>();
  pool.on("release", (_error, client) => {
    const before = issuedAtFirstUse.get(client);
    if (before === undefined) issuedAtFirstUse.set(client, issued);
    else if (issued - before > MAX_NAMES) void client.end();
  });

  const nameOf: StatementNamer = (text, parameters) => {
    if (parameters === 0 || parameters > MAX_PARAMETERS) return "";
    let name = names.get(text);
    if (name === undefined) names.set(text, (name = `s${issued++}`));
    return name;
  };
  return Object.assign(nameOf, { forget: () => names.clear() });
}
