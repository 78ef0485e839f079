import { readFile, stat } from "node:fs/promises";
import { Presets, SingleBar } from "cli-progress";
import { messageOf, SetupError } from "../common/errors.ts";
import { asRefusal } from "../domain/core/outage.ts";
import { importGames, type ImportReport } from "../domain/import/import-games.ts";
import { requireImportableSize } from "../domain/import/limits.ts";
import { tuneHeapForImport } from "./tune-heap.ts";
import { withServices } from "./with-services.ts";

const WHILE_SERVING = "While the server runs, an admin can send it the file at POST /import.";

async function readImportFile(file: string): Promise<Buffer> {
  try {
    requireImportableSize((await stat(file)).size);
    return await readFile(file);
  } catch (error) {
    throw new SetupError(`${file} cannot be imported: ${messageOf(error)}`);
  }
}

function describeReport(report: ImportReport, dryRun: boolean): string[] {
  const { created, known, problems, problemCount, columns, sample } = report;
  const mapping = Object.entries(columns).map(([field, header]) => `${field}=${header}`);
  const unlisted = problemCount - problems.length;
  const counts = `${created} created, ${known} already known, ${problemCount} skipped.`;
  return [
    `Columns: ${mapping.join(", ") || "none"}`,
    ...(dryRun ? sample.map((game) => JSON.stringify(game)) : []),
    ...problems.map(({ line, message }) => `Line ${line}: ${message}`),
    ...(unlisted > 0 ? [`And ${unlisted} more.`] : []),
    dryRun ? `Dry run, so nothing was stored. It would be: ${counts}` : counts,
  ];
}

export async function importCommand(file: string, options: { dryRun?: boolean; map?: string[] }): Promise<void> {
  tuneHeapForImport();
  const bytes = await readImportFile(file);
  await withServices(WHILE_SERVING, async (services) => {
    const bar = new SingleBar(
      { format: "Importing {bar} {percentage}%", clearOnComplete: true },
      Presets.shades_classic,
    );
    bar.start(1, 0);
    const onProgress = (share: number): void => bar.update(share);
    const report = await importGames(services, bytes, { ...options, onProgress })
      .catch((error: unknown) => {
        throw asRefusal(error) ?? error;
      })
      .finally(() => bar.stop());
    console.log(describeReport(report, options.dryRun ?? false).join("\n"));
    if (report.problemCount > 0 && report.created + report.known === 0) process.exitCode = 1;
  });
}
