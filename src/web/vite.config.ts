import { createHash } from "node:crypto";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { defineConfig, type Plugin, type Rolldown } from "vite";

import { splitOperations } from "./split-operations.ts";

const SERVICE_WORKER = "service-worker.js";
/** A browser looks for a new service worker at the address of the old one, and other sites name the widget's. */
const FIXED_NAMES: Record<string, string> = { worker: SERVICE_WORKER, widget: "schedule.js" };

function contentOf(file: Rolldown.OutputBundle[string] | undefined): string | Uint8Array {
  return file?.type === "chunk" ? file.code : (file?.source ?? "");
}

/** Lists the files that the app's page names, which are all that it needs to open. */
function firstLoadOf(bundle: Rolldown.OutputBundle): string[] {
  return String(contentOf(bundle["index.html"])).match(/assets\/[^"]+/g) ?? [];
}

/** Tells the service worker which files to keep. */
const listFirstLoad: Plugin = {
  name: "list-first-load",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      const revision = createHash("sha256").update(contentOf(bundle["index.html"])).digest("hex");
      const files = [
        { url: "/?offline", revision },
        ...firstLoadOf(bundle).map((name) => ({ url: `/${name}`, revision: null })),
      ];
      const worker = bundle[SERVICE_WORKER] as Rolldown.OutputChunk;
      worker.code = worker.code.replace("self.__WB_MANIFEST", JSON.stringify(files));
    },
  },
};

/** The server sends these copies to browsers that accept them, and so never compresses anything itself. */
const compressAssets: Plugin = {
  name: "compress-assets",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      for (const [name, file] of Object.entries(bundle)) {
        if (!/^assets\/.*\.(js|css)$/.test(name)) continue;
        this.emitFile({ type: "asset", fileName: `${name}.gz`, source: gzipSync(contentOf(file), { level: 9 }) });
        // Brotli is too slow to build for the playground's editor.
        if (firstLoadOf(bundle).includes(name))
          this.emitFile({ type: "asset", fileName: `${name}.br`, source: brotliCompressSync(contentOf(file)) });
      }
    },
  },
};

export default defineConfig({
  logLevel: "warn",
  plugins: [splitOperations(), listFirstLoad, compressAssets],
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    reportCompressedSize: false,
    // The playground's editor is large, and only the playground loads it.
    chunkSizeWarningLimit: 5000,
    rolldownOptions: {
      input: {
        index: `${import.meta.dirname}/index.html`,
        playground: `${import.meta.dirname}/playground/index.html`,
        widget: `${import.meta.dirname}/schedule/widget.ts`,
        worker: `${import.meta.dirname}/service-worker/main.ts`,
      },
      output: { entryFileNames: ({ name }) => FIXED_NAMES[name] ?? "assets/[name]-[hash].js" },
      checks: { pluginTimings: false },
    },
  },
  worker: { format: "es" },
  server: {
    proxy: {
      "^/(graphql|import\\?|backup|pictures/([^.]*$|.*webp$)|calendar|auth|manifest|forget-browser)": {
        target: "http://127.0.0.1:4000",
        ws: true,
      },
    },
  },
});
