import { readFileSync } from "node:fs";
import { launch } from "./process.ts";

/** The code blocks of one language in a page of the manual, aimed at the given server. */
export function snippetsIn(page: string, language: string, url = "http://127.0.0.1:4000") {
  const blocks = readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"));
  return [...blocks].map(([, code]) => code.replaceAll("127.0.0.1:4000", new URL(url).host));
}

/** Runs a program in a process of its own, where it finds this project's packages. */
export function runProgram(code: string, token: string, flags: string[] = [], env = {}) {
  return launch(
    [process.execPath, ...flags, "--input-type=module", "--eval", code],
    { TOKEN: token, ...env },
    process.cwd(),
  );
}
