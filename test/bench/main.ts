import { cpus, totalmem } from "node:os";
import { program } from "commander";
import { postgresUrl } from "../support/databases.ts";
import { benchAgainstPeer } from "./against-peer.ts";
import { benchAnnounce } from "./announce.ts";
import { benchBallWar } from "./ballwar.ts";
import { benchChanges } from "./changes.ts";
import { benchEmbedded } from "./embedded.ts";
import { benchFanOut } from "./fan-out.ts";
import { benchFilters } from "./filters.ts";
import { benchGrowth } from "./growth.ts";
import { benchImport } from "./import.ts";
import { benchMemory } from "./memory.ts";
import { benchNeighbours } from "./neighbours.ts";
import { benchPhone } from "./phone.ts";
import { benchPictures } from "./pictures.ts";
import { benchPlays } from "./plays.ts";
import { missed } from "./report.ts";
import { cleanUp } from "./servers.ts";
import { benchTournament } from "./tournament.ts";
import { benchWebApp } from "./web-app.ts";

const PARTS = {
  peer: benchAgainstPeer,
  app: benchWebApp,
  phone: benchPhone,
  pictures: benchPictures,
  "fan-out": benchFanOut,
  memory: benchMemory,
  embedded: benchEmbedded,
  import: benchImport,
  ballwar: benchBallWar,
  changes: benchChanges,
  announce: benchAnnounce,
  tournament: benchTournament,
  // These come last, because they change a database that the parts share.
  growth: benchGrowth,
  filters: benchFilters,
  neighbours: benchNeighbours,
  plays: benchPlays,
};

program
  .description("Measures Guildhall on the PostgreSQL in TEST_DATABASE_URL, where it makes and drops databases.")
  .argument("[parts...]", `any of ${Object.keys(PARTS).join(", ")}; all by default`)
  .option("--scale <times>", "multiplies the data for peer, fan-out and memory", Number, 1)
  .option("--rounds <count>", "measured rounds", Number, 9)
  .option("--seconds <length>", "of one server's turn", Number, 0.6)
  .option(
    "--runs <count>",
    "of peer, app, phone, pictures, memory, import, changes, announce, tournament and plays, and of each load in neighbours",
    Number,
    3,
  )
  .option(
    "--only <text>",
    "the loads in peer, app or neighbours whose names hold this; or requests or writes in neighbours, a database in app, Home in phone, a type of file in import, and peaks or level in memory",
    "",
  )
  .option("--against <commit>", "also builds that commit, and runs it in the same turns, in peer, app and import")
  .option("--check", "exit with 1 if a target is missed")
  .parse();

const parts = program.args.length > 0 ? program.args : Object.keys(PARTS);
for (const name of parts) if (!(name in PARTS)) program.error(`There is no part called ${name}.`);
if (!postgresUrl) program.error("Set TEST_DATABASE_URL to a PostgreSQL whose user may create databases.");

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`);
process.once("SIGINT", () => cleanUp().finally(() => process.exit(130)));
try {
  for (const name of parts) await PARTS[name](program.opts());
} finally {
  await cleanUp();
}
console.log(missed.length === 0 ? "\nEvery target was met." : `\nMissed:\n- ${missed.join("\n- ")}`);
process.exit(program.opts().check && missed.length > 0 ? 1 : 0);
