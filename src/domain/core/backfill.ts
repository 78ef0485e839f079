const BATCH_SIZE = 2000;

/** Fills in a derived column that a migration cannot, since SQL does not make its values. */
export async function backfill<Row>(
  findMissing: (take: number) => Promise<Row[]>,
  store: (rows: Row[]) => Promise<unknown>,
): Promise<void> {
  for (let rows = await findMissing(BATCH_SIZE); rows.length > 0; rows = await findMissing(BATCH_SIZE))
    await store(rows);
}
