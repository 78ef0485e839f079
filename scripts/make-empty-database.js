// Runs `initdb`, and zips the files to the given path. A first start only unpacks them, which takes far less memory.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { zipSync } from "fflate";

const directory = mkdtempSync(join(tmpdir(), "guildhall-build-"));
try {
  await (await PGlite.create(directory, { initDbStartParams: ["--set", "shared_buffers=16MB"] })).close();
  const entries = readdirSync(directory, { recursive: true }).map((name) => {
    const [path, key] = [join(directory, name), name.replaceAll(sep, "/")];
    return statSync(path).isDirectory() ? [`${key}/`, new Uint8Array()] : [key, readFileSync(path)];
  });
  writeFileSync(process.argv[2], zipSync(Object.fromEntries(entries)));
} finally {
  rmSync(directory, { recursive: true, force: true });
}
