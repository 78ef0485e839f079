import type { ImportOptions, ImportReport } from "../import/import-games.ts";

function describeFile({ fileType, format, encoding, sheet, sheets, columns, unreadHeaders }: ImportReport): string[] {
  const source = sheet === null ? encoding : `sheet ${JSON.stringify(sheet)}`;
  const mapping = Object.entries(columns).map(([field, header]) => `${field}=${header}`);
  return [
    `Format: ${format ?? "List of games"} (${fileType}, ${source})`,
    ...(sheets.length > 1 ? [`Sheets: ${sheets.join(", ")}`] : []),
    `Columns: ${mapping.join(", ") || "none"}`,
    ...(unreadHeaders.length > 0 ? [`Not read: ${unreadHeaders.join(", ")}`] : []),
  ];
}

function suggestOptions({ columns, notOwned, completable }: ImportReport, options: ImportOptions): string[] {
  return [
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
    ...suggestOptions(report, options),
    `Rows: ${rows} (games ${created + known}, repeated ${merged}, left out ${skipped}, bad ${problemCount})`,
    ...(options.fillUnknown ? [`Known games ${options.dryRun ? "to complete" : "completed"}: ${completed}`] : []),
    ...problems.map(({ line, message }) => `Line ${line}: ${message}`),
    ...(unlisted > 0 ? [`And ${unlisted} more.`] : []),
    options.dryRun ? `Dry run, so nothing was stored. It would be: ${counts}` : counts,
  ];
}
