import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { packagePath } from "../../common/package.ts";

/** The build runs `initdb` and packs its files, since that takes twice the memory that serving does. */
export function unpackEmptyDatabase(directory: string): void {
  const entries = unzipSync(readFileSync(packagePath("dist/empty-database.zip")));
  for (const [name, content] of Object.entries(entries)) {
    const [path, isDirectory] = [join(directory, name), name.endsWith("/")];
    mkdirSync(isDirectory ? path : dirname(path), { recursive: true, mode: 0o700 });
    if (!isDirectory) writeFileSync(path, content, { mode: 0o600 });
  }
}
