import { createIdLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { scoreEntryList } from "./ledger.sql.ts";

export const scoreEntryById = createIdLoader((db, ids) =>
  db.client.scoreEntry.findMany({ where: { id: { in: ids } } }),
);

export const pageOfScoreEntries = createPageLoader(scoreEntryList);
