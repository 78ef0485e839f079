import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    reportCompressedSize: false,
    // The playground's editor is large, and only the playground loads it.
    chunkSizeWarningLimit: 5000,
    rolldownOptions: { input: [`${import.meta.dirname}/playground/index.html`], checks: { pluginTimings: false } },
  },
  worker: { format: "es" },
});
