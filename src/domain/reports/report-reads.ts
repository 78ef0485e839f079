import { nodeIdOf } from "../../common/id.ts";
import type { Report } from "../../db/generated/client.ts";
import { createIdLoader } from "../core/loaders.ts";
import { findNode, type Node } from "../core/nodes.ts";
import { createPageLoader } from "../core/page-loader.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isAdmin, type Scope } from "../core/scope.ts";
import { playerById } from "../players/players.loaders.ts";
import { reportList } from "./reports.sql.ts";

export type { Report };

const reportById = createIdLoader((db, ids) => db.client.report.findMany({ where: { id: { in: ids } } }));

const pageOfReports = createPageLoader(reportList);

export function listReports(scope: Scope, args: PageArgs & { isResolved?: boolean | null }): Promise<Page<Report>> {
  return pageOfReports(scope, args.isResolved ?? null, args);
}

export async function visibleReport(scope: Scope, id: number): Promise<Report | null> {
  return isAdmin(actorOf(scope)) ? reportById(scope, id) : null;
}

/** The reported never learn who it was, even if they are an admin. */
export function reporterOfReport(scope: Scope, { reporterId, reportedId }: Report): Promise<Player | null> {
  return playerById(scope, reportedId === actorOf(scope).id ? null : reporterId);
}

export function subjectOfReport(scope: Scope, { subjectType, subjectId }: Report): Promise<Node | null> {
  return findNode(scope, nodeIdOf(subjectType, subjectId));
}
