// Installs and builds whatever is out of date. It runs before anything is installed, so it imports only Node.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve, sep } from "node:path";

const STAMPS = "node_modules/.cache/guildhall";
const EMPTY_DATABASE = "empty-database.zip";

function filesIn(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => (name === "generated" ? [] : filesIn(join(path, name))));
}

function run(command, variables = {}) {
  const PATH = resolve("node_modules/.bin") + delimiter + process.env.PATH;
  // A first `npm start` may build on a small server, where each tool's young space would take up to 128 MB.
  const NODE_OPTIONS = `--max-semi-space-size=4 ${process.env.NODE_OPTIONS ?? ""}`;
  const env = { ...process.env, PATH, NODE_OPTIONS, CHECKPOINT_DISABLE: "1", ...variables };
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: "utf8", env, maxBuffer: 2 ** 26 });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\nThis failed: ${command}`);
  process.exit(1);
}

/** Does the work unless its output exists and its inputs are as they were last time. */
function step(name, inputs, output, work) {
  const hash = createHash("sha256");
  for (const file of ["package-lock.json", ...inputs].filter(existsSync)) hash.update(file).update(readFileSync(file));
  const [stamp, state] = [join(STAMPS, name.replaceAll(" ", "-")), hash.digest("hex")];
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === state) return;
  rmSync(stamp, { force: true });
  work(() => console.error(`${name}…`));
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, state);
}

process.chdir(join(import.meta.dirname, ".."));
const web = filesIn("src/web");
const server = filesIn("src").filter((file) => !file.startsWith(join("src", "web") + sep));

step("Installing", [], "node_modules/.bin", (announce) => {
  // As the `prepare` script, this runs right after npm's own install.
  if (process.env.npm_lifecycle_event === "prepare" && existsSync("node_modules/.bin/tsc")) return;
  announce();
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-global --no-dry-run");
});

step("Generating the database client", ["prisma/schema.prisma"], "src/db/generated", (announce) => {
  announce();
  // The CLI would download its schema engine, which generating never runs.
  run("prisma generate", { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath });
});

step("Building the server", [...server, "prisma/schema.prisma", "tsconfig.json"], "dist/cli/main.js", (announce) => {
  announce();
  for (const name of existsSync("dist") ? readdirSync("dist") : []) {
    if (!["web", EMPTY_DATABASE].includes(name)) rmSync(join("dist", name), { recursive: true });
  }
  run("tsc --noCheck --noResolve");
  // Only the package's entry and its types get declarations. They stand alone.
  const entry = "src/index.ts src/app/library/types.ts";
  run(`tsc ${entry} --ignoreConfig --noCheck --noResolve --declaration --emitDeclarationOnly --outDir dist`);
  chmodSync("dist/cli/main.js", 0o755);
});

step("Making the empty database", ["scripts/make-empty-database.js"], `dist/${EMPTY_DATABASE}`, (announce) => {
  announce();
  run(`node --liftoff-only scripts/make-empty-database.js dist/${EMPTY_DATABASE}`);
});

const operations = [...web, ...filesIn("test/operations")].filter((file) => file.endsWith(".graphql"));
step(
  "Generating the operations' types",
  [...operations, "schema.graphql", "codegen.yml"],
  "src/web/generated",
  (announce) => {
    announce();
    run("graphql-codegen --errors-only");
  },
);

step("Building the pages", web, "dist/web", (announce) => {
  announce();
  // The bundler's allocator would hold on to over 100 MB that it has freed.
  run("vite build src/web", { NODE_ENV: "production", MIMALLOC_PURGE_DELAY: "0" });
});
