import { existsSync, readFileSync, statSync } from "node:fs";
import { parse } from "dotenv";
import { decodeText } from "../common/decode-text.ts";

export type Environment = Record<string, string | undefined>;

/** The process's variables over those of a `.env` file in the working directory. */
export function readEnvironment(): Environment {
  const hasFile = existsSync(".env") && statSync(".env").isFile();
  return { ...(hasFile ? parse(decodeText(readFileSync(".env"))) : {}), ...process.env };
}
