import { createRequire } from "node:module";
import { defineConfig } from "vitest/config";
import { NODE_FLAGS } from "./test/support/node-flags.ts";

export default defineConfig(({ mode }) => ({
  // Vite would load graphql's ES build while Node loads its CommonJS one, and the two do not mix.
  resolve: { alias: [{ find: /^graphql$/, replacement: createRequire(import.meta.url).resolve("graphql") }] },
  test: {
    // The slow suites are run by name, as with `--mode package`.
    include: [mode === "test" ? "test/**/*.test.ts" : `test/${mode}/*.check.ts`],
    globalSetup: "test/support/global-setup.ts",
    setupFiles: ["reflect-metadata"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    // Each file has its own database and server, so files can share a process and load the code once.
    isolate: false,
    maxWorkers: "100%",
    execArgv: NODE_FLAGS,
  },
}));
