import type { Plugin } from "vite";

const PREFIX = "\0operation:";

/**
 * Gives each generated operation a module of its own, so that it loads with the pages that send it. As one module they
 * would be 400 kB of the first load.
 */
export function splitOperations(): Plugin {
  const documents = new Map<string, string>();
  return {
    name: "split-operations",
    apply: "build",
    enforce: "pre",
    transform(code, id) {
      if (!id.endsWith("/generated/operations.ts")) return null;
      const exports = code.replace(
        /^export const (\w+) = (\{.*\}) as unknown as .*$/gm,
        (_, name: string, json: string) => {
          documents.set(PREFIX + name, json);
          return `export { default as ${name} } from ${JSON.stringify(PREFIX + name)};`;
        },
      );
      return { code: exports, moduleSideEffects: false };
    },
    resolveId: (id) => (documents.has(id) ? { id, moduleSideEffects: false } : null),
    load: (id) => (documents.has(id) ? `export default ${documents.get(id)};` : null),
  };
}
