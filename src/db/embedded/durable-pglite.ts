import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { NodeFS } from "@electric-sql/pglite/nodefs";

/** Emscripten numbers its errors as WASI does. */
const ERRNO = { EIO: 29, ENOSPC: 51 };

/** PGlite's types leave out this part of Emscripten's runtime. */
interface Runtime {
  NODEFS: { stream_ops: { fsync?: (file: { nfd?: number }) => number } };
}

/** Emscripten's file system answers fsync without doing anything. This one passes it to the disk. */
class SyncingFileSystem extends NodeFS {
  override async init(...options: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...options);
    const addFsync = (runtime: unknown): void => {
      (runtime as Runtime).NODEFS.stream_ops.fsync = ({ nfd }) => {
        try {
          if (nfd !== undefined) fs.fsyncSync(nfd);
          return 0;
        } catch (error) {
          // PGlite would swallow an exception, and PostgreSQL would never learn that the write is lost.
          return (error as NodeJS.ErrnoException).code === "ENOSPC" ? ERRNO.ENOSPC : ERRNO.EIO;
        }
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

/** Opens a PGlite in which a commit has reached the disk when it returns. */
export function openDurablePglite(path: string): Promise<PGlite> {
  const withFsyncOn = PGlite.defaultStartParams.filter((parameter) => parameter !== "-F");
  return PGlite.create({
    fs: new SyncingFileSystem(path),
    // The operating system caches the files too, so the default of 128 MB for buffers would gain little.
    startParams: [...withFsyncOn, "-c", "wal_sync_method=fsync", "-c", "shared_buffers=16MB"],
    extensions: { pg_trgm },
  });
}
