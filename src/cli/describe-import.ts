import type { ImportOptions, ImportReport } from "../import/import-games.ts";
import type { NameMatch } from "../import/name-matches.ts";

function describeFile(report: ImportReport): string[] {
  const { fileType, format, encoding, sheet, sheets, columns } = report;
  const unread = [...report.unreadHeaders, ...report.unreadLists];
  const source = sheet === null ? encoding : `sheet ${JSON.stringify(sheet)}`;
  const mapping = Object.entries(columns).map(([field, header]) => `${field}=${header}`);
  return [
    `Format: ${format ?? "List of games"} (${fileType}, ${source})`,
    ...(sheets.length > 1 ? [`Sheets: ${sheets.join(", ")}`] : []),
    `Columns: ${mapping.join(", ") || "none"}`,
    ...(unread.length > 0 ? [`Not read: ${unread.join(", ")}`] : []),
  ];
}

function describeGame({ name, developer, year }: NameMatch["candidates"][number] | NameMatch): string {
  return [JSON.stringify(name), developer, year].filter((fact) => fact !== null).join(", ");
}

/** A match that needs no look is left out. */
function describeMatch(match: NameMatch): string[] {
  const { key, candidates, choice, developer } = match;
  const chosen = candidates.find(({ id }) => id === choice);
  if (chosen) {
    const hasOtherDeveloper = developer && chosen.developer && developer !== chosen.developer;
    return hasOtherDeveloper
      ? [`${describeGame(match)} was taken for ${describeGame(chosen)}. If it is not, add --match ${key}=new.`]
      : [];
  }
  const ways = candidates.map((game) => `--match ${key}=${game.id} for ${describeGame(game)}`);
  return choice === null ? [`For ${describeGame(match)}, add ${ways.join("; ")}; or --match ${key}=new.`] : [];
}

function suggestOptions(
  { columns, encodingChoices, notOwned, completable }: ImportReport,
  options: ImportOptions,
): string[] {
  return [
    encodingChoices.length > 0 && "Name the encoding with --encoding.",
    columns.name === undefined && "Choose the column with --map name=Header, or add --no-header.",
    notOwned && !options.ownedOnly && `Rows of games that are not owned: ${notOwned}. --owned-only leaves them out.`,
    completable &&
      !options.fillUnknown &&
      `Known games that the file could complete: ${completable}. Add --fill-unknown.`,
  ].filter((line) => typeof line === "string");
}

export function describeImport(report: ImportReport, options: ImportOptions): string[] {
  const { rows, created, known, merged, skipped, completed, problems, problemCount, sample, warnings } = report;
  const unlisted = problemCount - problems.length;
  const counts = `${created} created, ${known} already known, ${skipped + problemCount} skipped.`;
  return [
    ...describeFile(report),
    ...(options.dryRun ? sample.map((game) => JSON.stringify(game)) : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...report.matches.flatMap(describeMatch),
    ...suggestOptions(report, options),
    `Rows: ${rows} (games ${created + known}, repeated ${merged}, left out ${skipped}, bad ${problemCount})`,
    ...(options.fillUnknown ? [`Known games ${options.dryRun ? "to complete" : "completed"}: ${completed}`] : []),
    ...problems.map(({ line, message }) => `Line ${line}: ${message}`),
    ...(unlisted > 0 ? [`And ${unlisted} more.`] : []),
    options.dryRun ? `Dry run, so nothing was stored. It would be: ${counts}` : counts,
  ];
}
