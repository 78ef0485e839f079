const MAX_PREPARED = 500;
const MAX_PARAMETERS = 20;

/**
 * Names statements, so that each connection parses and plans one only once. A connection never
 * forgets a name, so their number is bounded, and statements that spell out a list get none.
 */
export function statementNamer(): (text: string, parameters: number) => string {
  const names = new Map<string, string>();
  return (text, parameters) => {
    let name = names.get(text);
    const isWorthPreparing = parameters > 0 && parameters <= MAX_PARAMETERS;
    if (name === undefined && isWorthPreparing && names.size < MAX_PREPARED) names.set(text, (name = `s${names.size}`));
    return name ?? "";
  };
}
