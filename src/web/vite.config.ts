import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** The server sends these gzipped copies to browsers that accept them, and so never compresses anything itself. */
const gzipAssets: Plugin = {
  name: "gzip-assets",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      for (const [name, file] of Object.entries(bundle)) {
        if (!/\.(js|css)$/.test(name)) continue;
        const source = gzipSync(file.type === "chunk" ? file.code : file.source, { level: 9 });
        this.emitFile({ type: "asset", fileName: `${name}.gz`, source });
      }
    },
  },
};

export default defineConfig({
  logLevel: "warn",
  plugins: [gzipAssets],
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    reportCompressedSize: false,
    // The playground's editor is large, and only the playground loads it.
    chunkSizeWarningLimit: 5000,
    rolldownOptions: {
      input: [`${import.meta.dirname}/index.html`, `${import.meta.dirname}/playground/index.html`],
      checks: { pluginTimings: false },
    },
  },
  worker: { format: "es" },
  server: {
    proxy: { "^/(graphql|import\\?|backup|pictures|calendar|auth)": { target: "http://127.0.0.1:4000", ws: true } },
  },
});
