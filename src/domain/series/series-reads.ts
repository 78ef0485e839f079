import { readNodeId } from "../../common/id.ts";
import type { Series, SeriesStatus, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Snapshot } from "../core/feature.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { hasInviteCode, type InviteCode } from "../sessions/invite-codes.ts";
import { listSessions, type SessionListArgs } from "../sessions/list-sessions.ts";
import { canManage } from "../sessions/session-facts.ts";
import { patternOf } from "./pattern.ts";
import {
  membershipsByPlayerId,
  pageOfRegulars,
  seriesById,
  seriesByPublicId,
  seriesVisibility,
} from "./series.loaders.ts";

export type { Series };

export interface DateListArgs extends SessionListArgs {
  inviteCode?: InviteCode;
}

/** Turns a series' id or node id into the id of its row. That is null for an unknown one. */
export async function rowIdOfSeries(tx: Transaction, id: string): Promise<number | null> {
  const node = readNodeId(id);
  if (node?.type === "Series") return node.id;
  if (!/^[\da-f-]{36}$/.test(id)) return null;
  return (await tx.series.findUnique({ where: { publicId: id }, select: { id: true } }))?.id ?? null;
}

export async function viewerSeriesStatus(scope: Scope, series: Series): Promise<SeriesStatus | null> {
  const memberships = await membershipsByPlayerId(scope, actorOf(scope).id);
  return memberships.find(({ seriesId }) => seriesId === series.id)?.status ?? null;
}

/** Seeing one date of a private series shows neither its pattern nor who comes to the others. */
export async function viewerSeesInside(scope: Scope, series: Series): Promise<boolean> {
  return (
    series.visibility === "PUBLIC" ||
    canManage(actorOf(scope), series) ||
    (await viewerSeriesStatus(scope, series)) === "REGULAR"
  );
}

async function isOpenedByCode(scope: Scope, series: Series, inviteCode: InviteCode): Promise<boolean> {
  return hasInviteCode(series, inviteCode) && (await viewerSeriesStatus(scope, series)) !== "REMOVED";
}

export async function visibleSeries(scope: Scope, id: number, inviteCode?: InviteCode): Promise<Series | null> {
  const [series, canSee] = await Promise.all([seriesById(scope, id), seriesVisibility.holdsFor(scope, id)]);
  return series && (canSee || (await isOpenedByCode(scope, series, inviteCode))) ? series : null;
}

export async function findSeries(scope: Scope, id: string, inviteCode: InviteCode): Promise<Series | null> {
  const rowId = await rowIdOfSeries(scope.db.client, id);
  return rowId === null ? null : visibleSeries(scope, rowId, inviteCode);
}

export function seriesOfSession(scope: Scope, { seriesId }: Session): Promise<Series | null> | null {
  return seriesId === null ? null : seriesByPublicId(scope, seriesId);
}

export function listDates(scope: Scope, series: Series, args: DateListArgs): Promise<Page<Session>> {
  return listSessions(scope, args, {
    type: "series",
    id: series.id,
    inviteCode: args.inviteCode,
  });
}

export async function descriptionOf(scope: Scope, series: Series, inviteCode: InviteCode): Promise<string | null> {
  const isShown = (await viewerSeesInside(scope, series)) || (await isOpenedByCode(scope, series, inviteCode));
  return isShown ? (patternOf(series).description ?? null) : null;
}

export async function listRegulars(scope: Scope, series: Series, args: PageArgs): Promise<Page<Player>> {
  const isShown = await viewerSeesInside(scope, series);
  return pageOfRegulars(scope, null, args, isShown ? series.id : null);
}

/** Its pattern may be private, and its dates can be reported one by one. That leaves its picture. */
export function snapshotOfSeries(_scope: Scope, { ownerId }: Series): Snapshot {
  return { lines: ["The picture of a series"], authorId: ownerId };
}
