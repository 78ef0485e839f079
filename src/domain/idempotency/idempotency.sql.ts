import { sql } from "kysely";
import type { IdempotencyRecord } from "../../db/generated/client.ts";
import { kysely, type Query } from "../../db/sql.ts";

/** Inserts nothing if the part has a record, or if the account is gone. It waits for a record that is being written. */
export function insertRecord(record: IdempotencyRecord): Query<{ part: string }> {
  const columns = Object.keys(record) as (keyof IdempotencyRecord)[];
  const row = kysely
    .selectFrom("players")
    .select(columns.map((column) => sql.val(record[column]).as(column)))
    .where("id", "=", record.playerId)
    .forKeyShare();
  return kysely
    .insertInto("idempotency_records")
    .columns(columns)
    .expression(row)
    .onConflict((conflict) => conflict.doNothing())
    .returning("part");
}
