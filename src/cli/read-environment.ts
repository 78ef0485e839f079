import { existsSync, readFileSync, statSync } from "node:fs";
import { parse } from "dotenv";
import { decodeText } from "../common/decode-text.ts";
import { SetupError } from "../common/errors.ts";
import { type Environment, SETTING_NAMES } from "../app/config.ts";

/** Matches an unquoted value up to a `#` that touches other text, and so was hardly meant as a comment. */
const CUT_VALUE = /^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*[=:](?![ \t]*["'`])[^#\r\n]*(?:[^#\s]#|#\S)/gm;

/** The process's variables over those of a `.env` file in the working directory. A blank one hides nothing. */
export function readEnvironment(): Environment {
  const text = existsSync(".env") && statSync(".env").isFile() ? decodeText(readFileSync(".env")) : "";
  const fromProcess = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value?.trim()));
  const fromFile = parse(text);
  for (const [, name = ""] of text.matchAll(CUT_VALUE)) {
    if (!SETTING_NAMES.includes(name) || name in fromProcess) continue;
    const message = `In .env, # starts a comment, so ${name} loses the rest of its line. Quote it, as ${name}="…".`;
    // Going on without this one would open a private club to all.
    if (name === "GUILDHALL_SIGNUP_CODE" && !fromFile[name]) throw new SetupError(message);
    console.warn(message);
  }
  return { ...fromFile, ...fromProcess };
}
