const MAX_PREPARED = 500;
const MAX_PARAMETERS = 20;

/**
 * Names statements, so that each connection parses and plans one only once. A connection never
 * forgets a name, so their number is bounded, and statements that spell out a list get none.
 */
export function statementNamer(): (statement: { sql: string; args: unknown[] }) => string {
  const names = new Map<string, string>();
  return ({ sql, args }) => {
    const isWorthPreparing = args.length > 0 && args.length <= MAX_PARAMETERS;
    if (isWorthPreparing && names.size < MAX_PREPARED && !names.has(sql)) names.set(sql, `s${names.size}`);
    return names.get(sql) ?? "";
  };
}
