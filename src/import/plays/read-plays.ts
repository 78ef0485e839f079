import { decodeText } from "../../common/decode-text.ts";
import { Refusal } from "../../common/errors.ts";
import { packGames, type ImportedGame, type PackedGames } from "../imported-games.ts";
import { MAX_IMPORTED_PLAYS, MAX_LISTED_PROBLEMS, requireAtMost } from "../limits.ts";
import { pack, type Packed } from "../packed.ts";
import { requireKnownEncoding } from "../reading/choices.ts";
import { withoutForbiddenControls } from "../reading/clean-text.ts";
import { unreadable, type RowProblem } from "../reading/table.ts";
import { refuseWrongBytes } from "../reading/wrong-files.ts";
import { readBgStatsPlays } from "./bg-stats-plays.ts";
import { readBggPlays } from "./bgg-plays.ts";
import { expansionGauge, shareOfStep } from "./expansion.ts";
import { importedPlayOf, type ImportedPlay, type Owner, type PlayFile } from "./imported-plays.ts";

export interface PlaysFileReport {
  format: string;
  /** A quantity of 3 counts as three. */
  rows: number;
  /** The file marks these as ignored, or repeats them. */
  skipped: number;
  problemCount: number;
  problems: RowProblem[];
  warnings: string[];
}

export interface PlaysReading {
  report: PlaysFileReport;
  plays: Packed<ImportedPlay>;
  games: PackedGames;
}

function openFile(file: Buffer, owner: Owner, encoding?: string): PlayFile | Promise<PlayFile> {
  requireKnownEncoding(encoding);
  refuseWrongBytes(file);
  const text = withoutForbiddenControls(decodeText(file, encoding).text);
  if (/^\s*\{/.test(text)) return readBgStatsPlays(text, owner);
  // A browser that shows XML puts a line of its own above it.
  const start = text.slice(0, 2048).search(/<\?xml|<plays[\s>]/);
  if (start >= 0 && text.includes("<plays"))
    return readBggPlays(text.slice(0, start).replace(/[^\n]/g, "") + text.slice(start), owner);
  throw unreadable(
    "This is neither a BG Stats backup nor BoardGameGeek's XML of plays. A list of games goes on your shelf.",
  );
}

/** Call it through `readInWorker`. */
export async function readPlays(
  file: Buffer,
  { owner, encoding }: { owner: Owner; encoding?: string },
): Promise<PlaysReading> {
  const { format, sources, warnings } = await openFile(file, owner, encoding);
  const [plays, games] = [new Map<string, ImportedPlay>(), new Map<string, ImportedGame>()];
  const problems: RowProblem[] = [];
  let [rows, problemCount] = [0, 0];
  const gauge = expansionGauge();
  for (const source of sources) {
    try {
      const raw = source.read();
      if (raw) {
        const play = importedPlayOf(raw, owner);
        gauge(play, raw.keys.length);
        for (const importKey of raw.keys) plays.set(importKey, { ...play, importKey });
        if (!games.has(raw.game.identity)) games.set(raw.game.identity, raw.game);
      }
      rows += raw?.keys.length ?? 1;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "TOO_COMPLEX") throw error;
      rows++;
      if (++problemCount <= MAX_LISTED_PROBLEMS)
        problems.push({ line: source.line, message: error.message, problem: error.details.problems?.[0] });
    }
    requireAtMost(MAX_IMPORTED_PLAYS, rows, "plays");
  }
  const without = [...plays.values()].filter(({ results }) =>
    results.every(({ playerId }) => playerId === null),
  ).length;
  if (without > 0)
    warnings.push(
      `You were not found among the players of ${without} of the plays, so those are not in your statistics.`,
    );
  const report = { format, rows, skipped: rows - plays.size - problemCount, problemCount, problems, warnings };
  return { report, plays: pack([...plays.values()], shareOfStep), games: packGames([...games.values()]) };
}
