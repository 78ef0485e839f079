import { sortBy } from "es-toolkit";
import { formatInstant } from "../../common/calendar.ts";
import { conflict, forbidden, notFound, Refusal } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { ParticipantStatus, Series, SeriesStatus, Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import type { Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import { hasInviteCode, type InviteCode } from "../sessions/invite-codes.ts";
import { canManage } from "../sessions/session-facts.ts";
import { lockSession } from "../sessions/session-locks.ts";
import { rowIdOfSeries } from "./series-reads.ts";
import { seriesVisibility } from "./series.loaders.ts";
import { selectAndLockDates } from "./series.sql.ts";

export interface LockedSeries {
  series: Series;
  /** Holds all its sessions, in order of start. */
  dates: Session[];
}

/** Holds one date, and those that start before and after it. A session that stands alone has no series and no others. */
export interface RestOfSeries {
  series: Series | null;
  from: Session;
  later: Session[];
  earlier: Session[];
}

export interface Standing {
  inSeries: SeriesStatus | null;
  in(date: Session): ParticipantStatus | null;
}

export function requireSeries(series: Series | null): Series {
  if (!series) throw conflict("NOT_IN_SERIES", "This session is not part of a series.");
  return series;
}

export function inOrderOfStart(dates: Session[]): Session[] {
  return sortBy(dates, [({ startsAt }) => startsAt.getTime(), "id"]);
}

/** `dates` must be in order of start. */
export function splitAt(from: Session, series: Series | null, dates: Session[]): RestOfSeries {
  const index = dates.findIndex(({ id }) => id === from.id);
  return { series, from, earlier: dates.slice(0, index), later: dates.slice(index + 1) };
}

export async function lockDates(tx: Transaction, series: Series): Promise<LockedSeries> {
  return { series, dates: inOrderOfStart(await queryIn(tx, selectAndLockDates(series.publicId))) };
}

async function lockById(tx: Transaction, id: string): Promise<LockedSeries | undefined> {
  const series = await lockRow(tx, "series", await rowIdOfSeries(tx, id), "NO KEY UPDATE");
  return series && lockDates(tx, series);
}

export async function standingOf(tx: Transaction, { id, publicId }: Series, playerId: number): Promise<Standing> {
  const member = await tx.seriesMember.findUnique({ where: { seriesId_playerId: { seriesId: id, playerId } } });
  const participants = await tx.participant.findMany({ where: { playerId, session: { seriesId: publicId } } });
  const statuses = new Map(participants.map(({ sessionId, status }) => [sessionId, status]));
  return { inSeries: member?.status ?? null, in: (date) => statuses.get(date.id) ?? null };
}

/** Locks a series and then all its dates. A hidden series gets the same refusal as an unknown one. */
export async function lockSeries(
  tx: Transaction,
  actor: Player,
  id: string,
  inviteCode?: InviteCode,
): Promise<LockedSeries> {
  const locked = await lockById(tx, id);
  if (!locked) throw notFound("series");
  const hasCode = [locked.series, ...locked.dates].some((thing) => hasInviteCode(thing, inviteCode));
  if (!hasCode && !(await seriesVisibility.holdsIn(tx, locked.series.id, actor))) throw notFound("series");
  return locked;
}

export async function lockManagedSeries(tx: Transaction, actor: Player, id: string): Promise<LockedSeries> {
  const locked = await lockSeries(tx, actor, id);
  if (!canManage(actor, locked.series)) throw forbidden("NOT_HOST", "Only the series' hosts or an admin may do that.");
  return locked;
}

/** Without `andLater`, it locks only that session, as if it stood alone. */
export async function lockRestOfSeries(
  tx: Transaction,
  actor: Player,
  sessionId: string,
  andLater = true,
): Promise<RestOfSeries> {
  const where = { id: parseId("Session", sessionId) };
  const seriesId = andLater ? (await tx.session.findUnique({ where, select: { seriesId: true } }))?.seriesId : null;
  const locked = seriesId ? await lockById(tx, seriesId) : undefined;
  const { session: from } = await lockSession(tx, actor, sessionId);
  return splitAt(from, locked?.series ?? null, locked?.dates ?? []);
}

/** Does the same to each date in turn. If there are several, a refusal names the one that blocks the action. */
export async function forEachDate<Result>(
  { clock }: Services,
  dates: Session[],
  work: (date: Session) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const date of dates) {
    try {
      results.push(await work(date));
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "NOT_FOUND" || dates.length === 1) throw error;
      const note = `The date that blocks this is ${formatInstant(date.startsAt, date.timeZone, clock())}`;
      const problems = error.details.problems?.map((each) => ({ ...each, message: `${each.message}. ${note}` }));
      const details = { ...error.details, ...(problems && { problems }), sessionId: String(date.id) };
      throw new Refusal(error.code, error.reason, `${error.message} ${note}.`, details);
    }
  }
  return results;
}
