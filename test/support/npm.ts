import { execFile } from "node:child_process";
import { promisify } from "node:util";

export const npm = (cwd: string, ...args: string[]) => promisify(execFile)("npm", args, { cwd, maxBuffer: 2 ** 26 });
