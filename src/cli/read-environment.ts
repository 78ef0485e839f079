import { existsSync, readFileSync, statSync } from "node:fs";
import { parse } from "dotenv";
import { SETTING_NAMES, type Environment } from "../app/config.ts";
import { SetupError } from "../common/errors.ts";

/** Matches an unquoted value whose `#` has no space beside it, and so is probably not meant as a comment. */
const CUT_VALUE = /^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*[=:](?![ \t]*["'`])[^#\r\n]*(?:[^#\s]#|#\S)/gm;

async function readDotEnv(): Promise<string> {
  if (!existsSync(".env") || !statSync(".env").isFile()) return "";
  // The decoder's tables take memory, so a server with no such file does not load them.
  const { decodeText } = await import("../common/decode-text.ts");
  return decodeText(readFileSync(".env"));
}

/** Merges a `.env` file in the working directory with the process's variables, which win unless they are blank. */
export async function readEnvironment(): Promise<Environment> {
  const text = await readDotEnv();
  const fromProcess = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value?.trim()));
  const fromFile = parse(text);
  for (const [, name = ""] of text.matchAll(CUT_VALUE)) {
    if (!SETTING_NAMES.includes(name) || name in fromProcess) continue;
    const message = `In .env, # starts a comment, so ${name} loses the rest of its line. Quote it, as ${name}="…".`;
    // Starting without the sign-up code would open a private club to everyone.
    if (name === "GUILDHALL_SIGNUP_CODE" && !fromFile[name]) throw new SetupError(message);
    console.warn(message);
  }
  return { ...fromFile, ...fromProcess };
}
