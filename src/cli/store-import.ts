import { Presets, SingleBar } from "cli-progress";
import { asRefusal } from "../domain/core/outage.ts";
import { importReading, type ImportOptions } from "../import/import-games.ts";
import type { Reading } from "../import/reading/read-file.ts";
import { describeImport } from "./describe-import.ts";
import { withServices } from "./with-services.ts";

const WHILE_SERVING = "While the server runs, an admin can send it the file at POST /import.";

export function storeImport(reading: Reading, options: ImportOptions): Promise<void> {
  return withServices(WHILE_SERVING, async (services) => {
    const bar = new SingleBar(
      { format: "Importing {bar} {percentage}%", clearOnComplete: true },
      Presets.shades_classic,
    );
    bar.start(1, 0);
    const report = await importReading(services, reading, options, (share) => bar.update(share))
      .catch((error: unknown) => {
        throw asRefusal(error) ?? error;
      })
      .finally(() => bar.stop());
    console.log(describeImport(report, options).join("\n"));
    if (report.problemCount > 0 && report.created + report.known === 0) process.exitCode = 1;
  });
}
