import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { median } from "es-toolkit";
import writeExcelFile from "write-excel-file/node";
import { judge, printTable, withRange } from "./report.ts";
import { buildCommit, COMMAND, newDatabase, scratchDirectory } from "./servers.ts";

const ROWS = 100_000;
const LAST_RELEASE = "6adb515";
const WORDS = "Amber Citadel Drift Ember Frontier Garden Harbour Iron Jökull Lantern Meadow Orbit Quarry".split(" ");
const GENRES = "Action Adventure Casual Indie Puzzle Racing RPG Simulation Sports Strategy Trivia".split(" ");
const PRINT_PEAK = "data:text/javascript,process.on('exit',()=>console.log('peak',process.resourceUsage().maxRSS))";

const word = (n) => WORDS[Math.floor(n) % WORDS.length];
const nameOf = (n) => `${word(n)} ${word(n / 13)}™: ${word(n / 169)} ${n}`;

/** As wide as the Steam store's data, with three genres a game on average. */
export function steamCsv(count: number) {
  const rows = Array.from({ length: count }, (_, n) => {
    const studio = `"${word(n / 7)} Works ${n % 20_000}, Ltd."`;
    const genres = Array.from({ length: 1 + (n % 5) }, (_, step) => GENRES[(n + step) % GENRES.length]).join(";");
    const rest =
      "windows;mac;linux,Single-player;Online Multi-Player;Steam Achievements;Steam Cloud,1240,87,20000-50000";
    return `${10 + n},${nameOf(n)},${1998 + (n % 28)}-11-01,${studio},${studio},${genres},${rest}`;
  });
  const header = "appid,name,release_date,developer,publisher,genres,platforms,categories,positive,negative,owners";
  return [header, ...rows].join("\n");
}

/** Has the elements of a BoardGameGeek collection that was asked for with its statistics, but no pictures. */
function collectionXml(count: number) {
  const items = Array.from({ length: count }, (_, n) => {
    const item = `<item objecttype="thing" objectid="${10 + n}" subtype="boardgame" collid="${n}">`;
    const facts = `<name sortindex="1">${nameOf(n)}</name><yearpublished>${1998 + (n % 28)}</yearpublished>`;
    const stats = `<stats minplayers="2" maxplayers="${2 + (n % 5)}" playingtime="45"><rating value="N/A"/></stats>`;
    return `${item}${facts}${stats}<status own="1" prevowned="0" want="0" wishlist="0"/><numplays>0</numplays></item>`;
  });
  return `<?xml version="1.0" encoding="utf-8"?>\n<items>\n${items.join("\n")}\n</items>`;
}

function shelfWorkbook(count: number) {
  const rows = Array.from({ length: count }, (_, n) => [nameOf(n), `${word(n / 7)} Works`, 1998 + (n % 28), "2-4"]);
  return writeExcelFile([["Game", "Publisher", "Year", "Players"], ...rows]).toBuffer();
}

async function timeImport(command: string, cwd: string, url: string, expected: string) {
  const started = performance.now();
  const args = ["--import", PRINT_PEAK, command, "import", "games"];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env: { DATABASE_URL: url } });
  if (!stdout.includes(expected)) throw new Error(`The import said: ${stdout}`);
  return { seconds: (performance.now() - started) / 1000, megabytes: Number(/peak (\d+)/.exec(stdout)[1]) / 1024 };
}

/** Both builds import at the same time, each into its own database, so that any other load slows them alike. */
export async function benchImport({ runs, only, against = LAST_RELEASE }) {
  const cwd = scratchDirectory();
  const commands = [COMMAND, buildCommit(against)];
  const rows = [];
  for (const [type, write] of Object.entries({ CSV: steamCsv, XML: collectionXml, ".xlsx": shelfWorkbook })) {
    if (!type.includes(only)) continue;
    writeFileSync(join(cwd, "games"), await write(ROWS));
    const [first, again] = [[], []];
    for (let run = 0; run < runs; run++) {
      const urls = [await newDatabase(), await newDatabase()];
      const together = (expected) =>
        Promise.all(commands.map((command, at) => timeImport(command, cwd, urls[at], expected)));
      first.push(await together(`${ROWS} created`));
      again.push(await together(`${ROWS} already known`));
    }
    for (const [what, pairs] of Object.entries({
      [`100,000 new games, ${type}`]: first,
      [`the ${type} again`]: again,
    })) {
      const shares = pairs.map(([own, other]) => own.seconds / other.seconds);
      const [seconds, megabytes] = ["seconds", "megabytes"].map((key) => median(pairs.map(([own]) => own[key])));
      rows.push({
        what,
        [`time against ${against}, at most 1`]: judge(`time for ${what}`, median(shares) <= 1, withRange(shares)),
        seconds: seconds.toFixed(1),
        "peak memory, under 300 MB": judge(`memory for ${what}`, megabytes < 300, `${Math.round(megabytes)} MB`),
      });
    }
  }
  printTable("Import", rows);
}
