import { uniq } from "es-toolkit";
import { getOrCreate } from "../../common/get-or-create.ts";
import { NO_NAME } from "../../domain/plays/play-fields.ts";
import { packGames, type ImportedGame, type PackedGames } from "../imported-games.ts";
import { MAX_IMPORTED_PLAYS, MEMBER_LIMITS, requireAtMost, SAMPLE_SIZE, type FileLimits } from "../limits.ts";
import { pack, type Packed } from "../packed.ts";
import { describeTable, type TableReport } from "../reading/columns.ts";
import { Findings } from "../reading/findings.ts";
import { readListText } from "../reading/read-text.ts";
import type { RowProblem } from "../reading/table.ts";
import { isZip, START_LENGTH } from "../reading/wrong-files.ts";
import { findRepeats } from "../same-game.ts";
import { readBgStatsPlays } from "./bg-stats-plays.ts";
import { readBggPlays } from "./bgg-plays.ts";
import { importedPlayOf, type ImportedPlay, type Owner, type PlayFile } from "./imported-plays.ts";
import { describeUnclearDate } from "./log-dates.ts";
import { readPlayLog, type LogOptions } from "./play-log.ts";
import { shareOfStep, sizeGauge } from "./play-sizes.ts";

export type PlaysOptions = LogOptions;

interface SamplePlay extends Pick<ImportedPlay, "playedAt" | "location"> {
  game: string;
  results: { name: string; score: number | null; isWinner: boolean }[];
}

export interface PlaysFileReport extends TableReport {
  format: string;
  /** A quantity of 3 counts as three. */
  rows: number;
  /** The file marks these as ignored, or repeats them. */
  skipped: number;
  problemCount: number;
  problems: RowProblem[];
  warnings: string[];
  /** Nothing is stored until the user says whether the day or the month comes first in this one. */
  unclearDate: string | null;
  sample: SamplePlay[];
}

export interface PlaysReading {
  report: PlaysFileReport;
  plays: Packed<ImportedPlay>;
  games: PackedGames;
}

async function openFile(
  file: Buffer,
  options: PlaysOptions,
  limits: FileLimits,
): Promise<PlayFile & { table: TableReport }> {
  if (isZip(file)) return readPlayLog(file, options, limits);

  const { text, warnings, ...facts } = readListText(file, options.encoding);
  const isBackup = /^\s*\{/.test(text);
  // A browser that shows XML puts a line of its own above it.
  const start = text.slice(0, START_LENGTH).search(/<\?xml|<plays[\s>]/);
  if (!isBackup && (start < 0 || !text.includes("<plays"))) return readPlayLog(file, options, limits);
  const opened = isBackup
    ? await readBgStatsPlays(text, options.owner)
    : readBggPlays(text.slice(0, start).replace(/[^\n]/g, "") + text.slice(start), options.owner);
  const table = describeTable(
    { ...facts, fileType: isBackup ? "JSON" : "XML", header: { line: 1, cells: [] }, rows: () => [] },
    new Map(),
  );
  return { ...opened, table, warnings: () => [...warnings, ...opened.warnings()] };
}

/** Makes one game of those that the file has under two entries. */
function withDistinctGames(plays: ImportedPlay[], games: Map<string, ImportedGame>): ImportedPlay[] {
  const repeats = findRepeats([...games.values()]);
  for (const identity of repeats.keys()) games.delete(identity);
  const distinct = (identity: string): string => repeats.get(identity)?.identity ?? identity;
  return plays.map((play) => ({ ...play, game: distinct(play.game), expansions: uniq(play.expansions.map(distinct)) }));
}

function sampleOf({ playedAt, gameName, location, results }: ImportedPlay, owner: Owner): SamplePlay {
  const shown = results.map(({ playerId, name, score, isWinner }) => {
    return { name: (playerId === null ? name : owner.names[0]) ?? NO_NAME, score, isWinner };
  });
  return { playedAt, game: gameName, location, results: shown };
}

function warnOfOwner(plays: ImportedPlay[], { names: [name] }: Owner): string[] {
  const { length } = plays.filter(({ results }) => results.every(({ playerId }) => playerId === null));
  const advice = `If the file does not call you ${name}, link that name to yourself afterwards.`;
  return length === 0
    ? []
    : [
        `You were not found among the players of ${length} of the plays, so those are not in your statistics. ${advice}`,
      ];
}

/** Call it through `readInWorker`. */
export async function readPlays(file: Buffer, options: PlaysOptions, limits = MEMBER_LIMITS): Promise<PlaysReading> {
  const { owner } = options;
  const {
    format,
    table,
    sources,
    warnings,
    unclearDate = null,
    hasDistinctGames,
  } = await openFile(file, options, limits);
  const [byKey, games] = [new Map<string, ImportedPlay>(), new Map<string, ImportedGame>()];
  const findings = new Findings();
  const gauge = sizeGauge();
  let goodRows = 0;
  for (const source of sources) {
    if ("message" in source) findings.addProblem(source);
    else
      findings.attempt(source.line, (remark) => {
        const raw = source.read(remark);
        if (raw) {
          const play = importedPlayOf(raw, owner, remark);
          gauge(play, raw.keys.length);
          for (const importKey of raw.keys) byKey.set(importKey, { ...play, importKey });
          for (const game of [raw.game, ...raw.expansions]) getOrCreate(games, game.identity, () => game);
        }
        goodRows += raw?.keys.length ?? 1;
      });
    requireAtMost(MAX_IMPORTED_PLAYS, goodRows + findings.problemCount, "plays");
    requireAtMost(limits.games, games.size, "games");
  }
  const plays = hasDistinctGames ? [...byKey.values()] : withDistinctGames([...byKey.values()], games);
  const { problems, problemCount } = findings;
  const report = {
    ...table,
    format,
    rows: goodRows + problemCount,
    skipped: goodRows - plays.length,
    problemCount,
    problems,
    unclearDate,
    warnings: [
      ...(unclearDate === null ? [] : [describeUnclearDate(unclearDate)]),
      ...warnings(),
      ...findings.warnings(),
      ...warnOfOwner(plays, owner),
    ],
    sample: plays.slice(0, SAMPLE_SIZE).map((play) => sampleOf(play, owner)),
  };
  return { report, plays: pack(plays, shareOfStep), games: packGames([...games.values()]) };
}
