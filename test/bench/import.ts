import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { judge, printTable } from "./report.ts";
import { COMMAND, emptyDatabase, scratchDirectory } from "./servers.ts";

const ROWS = 100_000;
const WORDS = "Amber Citadel Drift Ember Frontier Garden Harbour Iron Jökull Lantern Meadow Orbit Quarry".split(" ");
const GENRES = "Action Adventure Casual Indie Puzzle Racing RPG Simulation Sports Strategy Trivia".split(" ");
const PRINT_PEAK = "data:text/javascript,process.on('exit',()=>console.log('peak',process.resourceUsage().maxRSS))";

/** As wide as the Steam store's data, with three genres a game on average. */
export function steamCsv(count: number) {
  const word = (n) => WORDS[Math.floor(n) % WORDS.length];
  const rows = Array.from({ length: count }, (_, n) => {
    const name = `${word(n)} ${word(n / 13)}™: ${word(n / 169)} ${n}`;
    const studio = `"${word(n / 7)} Works ${n % 20_000}, Ltd."`;
    const genres = Array.from({ length: 1 + (n % 5) }, (_, step) => GENRES[(n + step) % GENRES.length]).join(";");
    const rest =
      "windows;mac;linux,Single-player;Online Multi-Player;Steam Achievements;Steam Cloud,1240,87,20000-50000";
    return `${10 + n},${name},${1998 + (n % 28)}-11-01,${studio},${studio},${genres},${rest}`;
  });
  const header = "appid,name,release_date,developer,publisher,genres,platforms,categories,positive,negative,owners";
  return [header, ...rows].join("\n");
}

export async function benchImport() {
  const cwd = scratchDirectory();
  writeFileSync(join(cwd, "games.csv"), steamCsv(ROWS));
  const env = { DATABASE_URL: await emptyDatabase() };
  const rows = [];
  for (const [what, expected] of [
    ["100,000 new games", `${ROWS} created`],
    ["the same file again", `${ROWS} already known`],
  ]) {
    const started = performance.now();
    const args = ["--import", PRINT_PEAK, COMMAND, "import", "games.csv"];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env });
    const seconds = (performance.now() - started) / 1000;
    if (!stdout.includes(expected)) throw new Error(`The import said: ${stdout}`);
    const megabytes = Math.round(Number(/peak (\d+)/.exec(stdout)[1]) / 1024);
    rows.push({
      what,
      target: "under 20 s and 300 MB",
      time: judge(`time for ${what}`, seconds < 20, `${seconds.toFixed(1)} s`),
      "peak memory": judge(`memory for ${what}`, megabytes < 300, `${megabytes} MB`),
    });
  }
  printTable("Import", rows);
}
