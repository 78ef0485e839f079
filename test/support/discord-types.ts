import { resolve } from "node:path";
import ts from "typescript";

/** JSON has no enums, and `flags` holds several members of one. */
const HEAD = `import type * as Discord from "discord-api-types/v10";
type Json<T> = T extends string ? \`\${T}\` : T extends object ? { [K in keyof T]: K extends "flags" ? number : Json<T[K]> } : T;`;

/** Compiles each value as the type of that name in discord-api-types, and returns the compiler's complaints. */
export function mismatchesWithDiscordTypes(samples: [type: string, value: unknown][]) {
  const path = resolve("test/discord-samples.ts");
  const lines = [
    ...new Set(samples.map(([type, value]) => `(${JSON.stringify(value)}) satisfies Json<Discord.${type}>;`)),
  ];
  const options = { strict: true, noEmit: true, skipLibCheck: true, types: [], module: ts.ModuleKind.NodeNext };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (name === path ? [HEAD, ...lines].join("\n") : readFile(name));
  return ts
    .getPreEmitDiagnostics(ts.createProgram([path], options, host))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
}
