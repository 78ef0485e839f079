import { idsOnly } from "../../domain/core/table-rules.sql.ts";
import { TABLE_CHANGED } from "../../domain/tables/table-news.ts";
import { snapshotOfTable, visibleTable } from "../../domain/tables/table-reads.ts";
import { tableEvents } from "../../domain/tables/tables.events.ts";
import { tableListeners, withdrawFromTables } from "../../domain/tables/tables.listeners.ts";
import { tableLogRules } from "../../domain/tables/tables.sql.ts";
import { OPENED_TABLES, TABLES } from "../../domain/tables/tables.ts";
import type { Feature } from "../../server/feature.ts";
import { SessionTablesResolver, TableFieldsResolver } from "./table-fields.resolver.ts";
import { TableResolver } from "./table.resolver.ts";

export const tablesFeature: Feature = {
  resolvers: [SessionTablesResolver, TableFieldsResolver, TableResolver],
  tables: {
    tables: {
      personal: {
        hostId: { onDelete: "SET NULL", myData: "hostedTables", omit: ["creatorId", "playerCount"] },
        creatorId: { onDelete: "SET NULL", myData: "openedTables", select: idsOnly("tables", "creatorId") },
      },
      quotas: [TABLES],
    },
    table_seats: {
      personal: { playerId: { onDelete: "DELETE", myData: "tableSeats" } },
      limitedBy: "Each takes a seat at a table.",
    },
  },
  nodes: { Table: { find: visibleTable, log: tableLogRules, snapshot: snapshotOfTable } },
  events: tableEvents,
  listeners: tableListeners,
  notificationKinds: [TABLE_CHANGED],
  removableContent: [OPENED_TABLES],
  withdrawalSteps: [withdrawFromTables],
};
