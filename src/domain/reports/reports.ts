import { without } from "es-toolkit";
import { z } from "zod";
import { badInput, notFound } from "../../common/errors.ts";
import { parseId, readNodeId } from "../../common/id.ts";
import { clearable, filled, paragraphs, parseInput, withoutUndefined } from "../../common/input.ts";
import type { Report } from "../../db/generated/client.ts";
import { adminIdsIn } from "../admin/applications.ts";
import type { Subject } from "../core/events.ts";
import type { Listeners, NotificationKind, Snapshot } from "../core/feature.ts";
import { nodeRulesOf } from "../core/nodes.ts";
import { refuseOverQuota, type CreationQuota } from "../core/quotas.ts";
import { budgetsOf } from "../core/rate-limits.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, playerSender, type Scope } from "../core/scope.ts";
import { inAdminTransaction, inPlayerTransaction, lockRow } from "../core/transactions.ts";
import { notify } from "../notifications/notify.ts";
import { pictureIn } from "../pictures/picture-owners.ts";
import { copyForReport } from "../pictures/pictures.ts";

export const REPORTS: CreationQuota = {
  max: 200,
  what: "reports",
  count: (tx, reporterId) => tx.report.count({ where: { reporterId } }),
};

export const REPORT_BUDGETS = budgetsOf({
  reportsOfPlayer: { points: 20, seconds: 3600, isShared: true, what: "reports" },
});

/** It names no one, so that it can go to an admin who is reported. */
export const REPORT: NotificationKind<{ subjectType: string }> = {
  name: "REPORT",
  description: "For admins: a member has reported something.",
  isMailedByDefault: true,
  word: ({ subjectType }) =>
    `A member has reported ${/^[AEIOU]/.test(subjectType) ? "an" : "a"} ${subjectType.toLowerCase()}.`,
};

export const reportListeners: Listeners = {
  async "report.filed"(tx, { report: { id, subjectType }, actor }, services) {
    await notify(tx, services, without(await adminIdsIn(tx), actor.id), {
      kind: REPORT,
      values: { subjectType },
      subject: { type: "Report", id },
      reachesBlockers: true,
    });
  },
};

const reportFields = z.strictObject({ reason: filled(paragraphs(2000)) });

const resolutionFields = z.strictObject({ resolution: clearable(paragraphs(2000)) });

/** This uses loaders, so call it outside a transaction. */
async function takeSnapshot(scope: Scope, nodeId: string): Promise<Snapshot & { subject: Subject }> {
  const subject = readNodeId(nodeId);
  const rules = subject && nodeRulesOf(scope).get(subject.type);
  if (!subject || !rules?.snapshot)
    throw badInput("nodeId", "must be the node id of a player, or of something that one has put up");
  const row = await rules.find(scope, subject.id);
  if (!row) throw notFound(subject.type.toLowerCase());
  return { ...(await rules.snapshot(scope, row)), subject };
}

export async function fileReport(scope: Scope, nodeId: string, input: z.input<typeof reportFields>): Promise<boolean> {
  const { reason } = parseInput(reportFields, input);
  const { subject, lines, authorId } = await takeSnapshot(scope, nodeId);
  await scope.rateLimits.spend(REPORT_BUDGETS.reportsOfPlayer, playerSender(actorOf(scope).id));
  return inPlayerTransaction(scope, async (tx, { id: reporterId }) => {
    const said = {
      reporterId,
      reason,
      subjectType: subject.type,
      subjectId: subject.id,
      snapshot: lines.filter(Boolean).join("\n"),
    };
    await refuseOverQuota(tx, REPORTS, reporterId);
    if ((await tx.report.count({ where: { ...said, resolvedAt: null } })) > 0) return true;
    const picture = await pictureIn(tx, subject);
    const reportedId = (await lockRow(tx, "players", authorId ?? picture?.uploaderId, "KEY SHARE"))?.id ?? null;
    const report = await tx.report.create({ data: { ...said, reportedId, createdAt: scope.clock() } });
    if (picture) await copyForReport(tx, picture, report.id);
    await recordEvent(tx, scope, "report.filed", { report });
    return true;
  });
}

/** Resolving it again changes only the words. */
export function resolveReport(scope: Scope, id: string, input: z.input<typeof resolutionFields>): Promise<Report> {
  const fields = parseInput(resolutionFields, input);
  return inAdminTransaction(scope, async (tx) => {
    const before = await lockRow(tx, "reports", parseId("Report", id), "NO KEY UPDATE");
    if (!before) throw notFound("report");
    const data = { ...withoutUndefined(fields), resolvedAt: before.resolvedAt ?? scope.clock() };
    const report = await tx.report.update({ where: { id: before.id }, data });
    await recordEvent(tx, scope, "report.resolved", { report });
    return report;
  });
}
