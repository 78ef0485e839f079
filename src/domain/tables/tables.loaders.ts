import { createChildLoader, createIdLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { TABLE_ORDER } from "./table-facts.ts";
import { playersWithoutTable } from "./tables.sql.ts";

/** This does not check visibility. Resolvers use `visibleTable`. */
export const tableById = createIdLoader((db, ids) => db.client.table.findMany({ where: { id: { in: ids } } }));

export const tablesBySessionId = createChildLoader(
  (db, ids) => db.client.table.findMany({ where: { sessionId: { in: ids } }, orderBy: TABLE_ORDER }),
  ({ sessionId }) => sessionId,
);

export const seatsByTableId = createChildLoader(
  (db, ids) => db.client.tableSeat.findMany({ where: { tableId: { in: ids } }, orderBy: { id: "asc" } }),
  ({ tableId }) => tableId,
);

export const pageOfPlayersWithoutTable = createPageLoader(playersWithoutTable);
