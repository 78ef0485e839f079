import type { Connection } from "./connection.ts";

/** PGlite has no autovacuum and no checkpointer: without this, its plans go stale and its log grows for ever. */
export async function vacuumEmbedded({ kind, pool }: Connection): Promise<void> {
  if (kind !== "embedded") return;
  await pool.query("VACUUM (ANALYZE)");
  await pool.query("CHECKPOINT");
}
