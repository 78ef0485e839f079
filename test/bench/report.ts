export const missed: string[] = [];

/** The figure's text, marked if it misses its target. */
export function judge(target: string, isMet: boolean, figure: string) {
  if (!isMet) missed.push(`${target}: ${figure}`);
  return isMet ? figure : `${figure} (missed)`;
}

export function quantile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values: number[]) => quantile(values, 0.5);

export function printTable(title: string, rows: Record<string, unknown>[]) {
  const columns = Object.keys(rows[0]);
  const lines = [columns, columns.map(() => "---"), ...rows.map((row) => columns.map((column) => row[column]))];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}

export function middle(rounds: object[], figure: string, digits = 1) {
  const value = median(rounds.map((round) => round[figure]));
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** Each round against the other's round of the same turn. */
export function ratios(rounds: object[], others: object[], figure: string) {
  const values = rounds.map((round, index) => round[figure] / others[index][figure]);
  return { median: median(values), low: quantile(values, 0.25), high: quantile(values, 0.75) };
}

export const SPREAD = "A ratio is the median of the rounds, with their middle half.";

export function spread({ median, low, high }: ReturnType<typeof ratios>) {
  return `${median.toFixed(2)} × (${low.toFixed(2)} to ${high.toFixed(2)})`;
}

/** The median of some runs, with the lowest and the highest. */
export function withRange(values: number[]) {
  return `${median(values).toFixed(2)} (${Math.min(...values).toFixed(2)} to ${Math.max(...values).toFixed(2)})`;
}

export async function millisecondsOf(work: () => Promise<unknown>) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}
