import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A path inside the installed package. `src` and `dist` lie at the same depth. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export const VERSION: string = (JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string })
  .version;
