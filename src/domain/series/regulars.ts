import { difference, partition } from "es-toolkit";
import { conflict, forbidden, type Refusal } from "../../common/errors.ts";
import type { Series, SeriesStatus, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { refuseBlocked, refuseKeptOut, withoutKeptOut } from "../blocks/block-rules.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockPlayer, refuseSuspended } from "../players/player-reads.ts";
import { book, withdraw } from "../sessions/bookings.ts";
import { hasInviteCode, type InviteCode } from "../sessions/invite-codes.ts";
import { isBooked } from "../sessions/participants.ts";
import { canSeeIn, isOpenToSeries } from "../sessions/session-access.ts";
import { canManage, hasEnded, hostIdsOf, isOver, isOwner } from "../sessions/session-facts.ts";
import { mayBook } from "../sessions/sign-up-window.ts";
import { forEachDate, type LockedSeries, lockManagedSeries, lockSeries, standingOf } from "./series-access.ts";
import { viewerSeriesStatus } from "./series-reads.ts";
import { seriesVisibility } from "./series.loaders.ts";

const MAX_REGULARS = 200;

/** Returns them in the order in which they got that status. */
export async function memberIdsIn(tx: Transaction, series: Series, status: SeriesStatus): Promise<number[]> {
  const members = await tx.seriesMember.findMany({
    where: { seriesId: series.id, status },
    orderBy: { position: "asc" },
  });
  return members.map(({ playerId }) => playerId);
}

export async function setSeriesStatus(
  tx: Transaction,
  series: Series,
  playerId: number,
  status: SeriesStatus | null,
): Promise<void> {
  const member = { seriesId: series.id, playerId };
  await tx.seriesMember.deleteMany({ where: member });
  if (status) await tx.seriesMember.create({ data: { ...member, status } });
}

async function recordChange(
  tx: Transaction,
  scope: Scope,
  { series, dates }: LockedSeries,
  player: Player,
  isRegular: boolean,
): Promise<void> {
  const session = dates.find((date) => !isOver(date, scope.clock()) && isOpenToSeries(date)) ?? null;
  await recordEvent(tx, scope, "series.regularChanged", { series, session, player, isRegular });
}

/** A series' hosts have no say in a date that is private by itself, unless they host that too. */
function mayTouch(actor: Player, player: Player, date: Session): boolean {
  return actor.id === player.id || isOpenToSeries(date) || canManage(actor, date);
}

/** If the player was removed from the series, this lifts that. A removal from single dates stays. */
async function addRegular(
  tx: Transaction,
  scope: Scope,
  actor: Player,
  locked: LockedSeries,
  player: Player,
): Promise<void> {
  const { series } = locked;
  const standing = await standingOf(tx, series, player.id);
  if (standing.inSeries === "REGULAR") return;
  if ((await memberIdsIn(tx, series, "REGULAR")).length >= MAX_REGULARS)
    throw conflict("LIMIT_REACHED", `A series can have at most ${MAX_REGULARS} regulars.`);
  await setSeriesStatus(tx, series, player.id, "REGULAR");
  const dates: Session[] = [];
  for (const date of locked.dates) {
    const status = standing.in(date);
    if (isOver(date, scope.clock()) || isBooked(status)) continue;
    if (status === "REMOVED" && !(standing.inSeries === "REMOVED" && canManage(actor, date))) continue;
    // A single date may have hosts of its own.
    if ((await withoutKeptOut(tx, [player.id], difference(hostIdsOf(date), hostIdsOf(series)))).length === 0) continue;
    if (isOpenToSeries(date) || (mayTouch(actor, player, date) && (await canSeeIn(tx, date, player.id))))
      dates.push(date);
  }
  // Becoming a regular is no way round a date's sign-up times.
  const [open, closed] = partition(dates, (date) => mayBook(actor, date, scope.clock()));
  await forEachDate(scope, open, (date) => book(tx, scope, date, [player.id], actor));
  for (const date of closed.filter((each) => standing.in(each) === null))
    await withdraw(tx, scope, date, player.id, { from: null, to: "SKIPPING" });
  await recordChange(tx, scope, locked, player, true);
}

/** A date that has begun keeps its players. The owner's own seats count as a regular's. */
async function dropRegular(
  tx: Transaction,
  scope: Scope,
  actor: Player,
  locked: LockedSeries,
  player: Player,
): Promise<void> {
  const { series } = locked;
  const standing = await standingOf(tx, series, player.id);
  const sitsAsOwner = isOwner(player, series) && series.ownerTakesSeat;
  if (standing.inSeries !== "REGULAR" && !sitsAsOwner) return;
  if (sitsAsOwner) await tx.series.update({ where: { id: series.id }, data: { ownerTakesSeat: false } });
  await setSeriesStatus(tx, series, player.id, null);
  for (const date of locked.dates) {
    const from = standing.in(date);
    if (!mayTouch(actor, player, date)) continue;
    if (from === "REMOVED" || hasEnded(date, scope.clock()) || (isBooked(from) && date.startsAt <= scope.clock()))
      continue;
    const session = await withdraw(tx, scope, date, player.id, { from, to: null });
    if (isBooked(from) && player.id !== actor.id)
      await recordEvent(tx, scope, "seat.changedOnBehalf", { session, playerId: player.id, change: "LEFT" });
  }
  await recordChange(tx, scope, locked, player, false);
}

function obstacleToJoining(
  player: Player,
  series: Series,
  status: SeriesStatus | null,
  inviteCode: InviteCode,
): Refusal | null {
  if (status === "REMOVED") return forbidden("REMOVED", "You were removed from this series. Ask a host to add you.");
  if (
    status === "REGULAR" ||
    series.visibility === "PUBLIC" ||
    canManage(player, series) ||
    hasInviteCode(series, inviteCode)
  )
    return null;
  return forbidden(
    "NEEDS_INVITE_CODE",
    "Becoming a regular needs the invitation to the whole series. Ask a host for it.",
  );
}

export async function viewerCanJoin(scope: Scope, series: Series, inviteCode: InviteCode): Promise<boolean> {
  return obstacleToJoining(actorOf(scope), series, await viewerSeriesStatus(scope, series), inviteCode) === null;
}

export function joinSeries(scope: Scope, id: string, inviteCode?: InviteCode): Promise<Series> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const locked = await lockSeries(tx, actor, id, inviteCode);
    const { series } = locked;
    const { inSeries } = await standingOf(tx, series, actor.id);
    const obstacle = obstacleToJoining(actor, series, inSeries, inviteCode);
    if (obstacle) throw obstacle;
    if (inSeries !== "REGULAR" && !hostIdsOf(series).includes(actor.id))
      refuseKeptOut((await withoutKeptOut(tx, [actor.id], hostIdsOf(series))).length === 0);
    await addRegular(tx, scope, actor, locked, actor);
    return series;
  });
}

export function leaveSeries(scope: Scope, id: string): Promise<Series | null> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const locked = await lockSeries(tx, actor, id);
    await dropRegular(tx, scope, actor, locked, actor);
    return (await seriesVisibility.holdsIn(tx, locked.series.id, actor)) ? locked.series : null;
  });
}

export function setRegular(scope: Scope, seriesId: string, playerId: string, isRegular: boolean): Promise<Series> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const locked = await lockManagedSeries(tx, actor, seriesId);
    if (isRegular) refuseSuspended(player);
    if (isRegular) await refuseBlocked(tx, player, hostIdsOf(locked.series));
    await (isRegular ? addRegular : dropRegular)(tx, scope, actor, locked, player);
    return locked.series;
  });
}
