import { sql } from "kysely";
import { compileOnce, kysely, type Query } from "../sql.ts";
import type { BusMessage } from "../transaction.ts";

const insertEvents = compileOnce<{ origin: string; events: string }, { id: bigint }>(({ origin, events }) =>
  kysely.insertInto("event_batches").values({ origin, events }).returning("id"),
);

export function insertBatch(origin: string, messages: BusMessage[]): Query<{ id: bigint }> {
  return insertEvents({ origin, events: JSON.stringify(messages) });
}

export function selectBatches(ids: string[]): Query<{ id: bigint; events: unknown }> {
  return kysely
    .selectFrom("event_batches")
    .select(["id", "events"])
    .where("id", "=", sql<bigint>`ANY(${ids})`)
    .orderBy("id");
}

/** Selects the database's time, and the ids of the batches stored after `since`. */
export function selectBatchIds(since: Date | null): Query<{ now: Date; ids: string[] }> {
  const ids = kysely
    .selectFrom("event_batches")
    .select("id")
    .where("createdAt", ">", sql<Date>`coalesce(${since}, now())`);
  return sql<{ now: Date; ids: string[] }>`SELECT now(), array${ids}::text[] AS ids`;
}
