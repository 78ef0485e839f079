import { createPageLoader } from "../core/page-loader.ts";
import { scoreEntryList } from "./ledger.sql.ts";

export const pageOfScoreEntries = createPageLoader(scoreEntryList);
