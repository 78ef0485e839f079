import { DAY } from "../../common/clock.ts";
import { visibleReport } from "../../domain/reports/report-reads.ts";
import { reportEvents } from "../../domain/reports/reports.events.ts";
import { REPORT, REPORT_BUDGETS, reportListeners, REPORTS } from "../../domain/reports/reports.ts";
import type { Feature } from "../../server/feature.ts";
import { ReportResolver } from "./report.resolver.ts";

export const reportsFeature: Feature = {
  resolvers: [ReportResolver],
  tables: {
    reports: {
      personal: {
        reporterId: { onDelete: "SET NULL", myData: "reports", omit: ["reportedId", "resolution"] },
        reportedId: { onDelete: "SET NULL", unlistedBecause: "Its words could show who reported." },
      },
      expiry: { column: "resolvedAt", after: 90 * DAY },
      quotas: [REPORTS],
    },
  },
  nodes: { Report: { find: visibleReport, link: () => ({ path: "/admin/reports", label: "See the reports" }) } },
  events: reportEvents,
  listeners: reportListeners,
  notificationKinds: [REPORT],
  budgets: Object.values(REPORT_BUDGETS),
};
