import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Resolves a path inside the installed package. It works from both `src` and `dist`, which have the same depth. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export const VERSION: string = (JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string })
  .version;
