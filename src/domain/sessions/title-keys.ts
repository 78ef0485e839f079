import { searchKey } from "../../common/fold.ts";
import type { Database } from "../../db/database.ts";
import { updateTitleKeys } from "./sessions.sql.ts";

/** Gives a search key to each title from 0.1.0. A migration cannot, since the keys are not made by SQL. */
export async function fillTitleKeys(db: Database): Promise<void> {
  for (;;) {
    const sessions = await db.client.session.findMany({
      where: { title: { not: null }, titleSearch: null },
      select: { id: true, title: true },
      orderBy: { id: "asc" },
      take: 2000,
    });
    if (sessions.length === 0) return;
    const keys = sessions.map(({ title }) => searchKey(title ?? ""));
    await db.query(
      updateTitleKeys(
        sessions.map(({ id }) => id),
        keys,
      ),
    );
  }
}
