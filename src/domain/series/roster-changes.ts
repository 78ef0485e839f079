import { conflict, forbidden } from "../../common/errors.ts";
import type { Series, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { refuseBlocked } from "../blocks/block-rules.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockPlayer, refuseSuspended } from "../players/player-reads.ts";
import { changeCohost, changeOwner, refuseRemovedHost, withCohost } from "../sessions/hosts.ts";
import { statusIn } from "../sessions/participants.ts";
import { refuseStranger, removeFromSession } from "../sessions/removal.ts";
import { canSeeIn, isOpenToSeries, requireHost, requireOwnerRights } from "../sessions/session-access.ts";
import {
  canManage,
  hasEnded,
  hasOwnerRights,
  hostIdsOf,
  isCohost,
  isOwner,
  refuseEnded,
  type Hosted,
} from "../sessions/session-facts.ts";
import { changeSeriesOwner, closeDatesOfOthers, handOverDates } from "./inheritance.ts";
import { setSeriesStatus } from "./regulars.ts";
import { forEachDate, lockRestOfSeries } from "./series-access.ts";

// Each of these applies to one session. With `andLater` it also applies to the later dates of its series that have not
// ended, and to the series itself, which passes it on to new dates. What the actor has no right to is passed over.

export interface RosterArgs {
  sessionId: string;
  playerId: string;
  andLater?: boolean;
}

interface RosterChange {
  actor: Player;
  player: Player;
  from: Session;
  /** Returns the series if this allows it. */
  seriesIf(isAllowed: (hosted: Hosted) => boolean): Series | null;
  /** Returns `from`, and the later dates that this allows. */
  datesIf(isAllowed: (hosted: Hosted) => boolean): Session[];
}

/** Leaves out the later dates that are private by themselves and hidden from the player, such as a surprise for them. */
async function withoutHidden(tx: Transaction, { player, from }: RosterChange, dates: Session[]): Promise<Session[]> {
  const shown: Session[] = [];
  for (const date of dates) {
    if (date === from || isOpenToSeries(date) || (await canSeeIn(tx, date, player.id))) shown.push(date);
  }
  return shown;
}

/** Runs `work` with everything locked, and returns the first session as it is afterwards. */
function changeRoster(
  scope: Scope,
  { sessionId, playerId, andLater = false }: RosterArgs,
  work: (tx: Transaction, change: RosterChange) => Promise<unknown>,
): Promise<Session> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const { series, from, later } = await lockRestOfSeries(tx, actor, sessionId, andLater);
    await work(tx, {
      actor,
      player,
      from,
      seriesIf: (isAllowed) => (series && isAllowed(series) ? series : null),
      datesIf: (isAllowed) => [from, ...later.filter((date) => !hasEnded(date, scope.clock()) && isAllowed(date))],
    });
    return tx.session.findUniqueOrThrow({ where: { id: from.id } });
  });
}

export function removePlayer(scope: Scope, args: RosterArgs): Promise<Session> {
  return changeRoster(scope, args, async (tx, change) => {
    const { actor, player, from } = change;
    requireHost(actor, from);
    const isAllowed = (hosted: Hosted): boolean => canManage(actor, hosted) && !isOwner(player, hosted);
    const isForSeries = args.andLater === true && from.seriesId !== null;
    if (!isForSeries) await refuseStranger(tx, scope, from, player);
    // A host may start from the night on which the trouble was, although that has ended.
    const dates = change.datesIf(isAllowed).filter((date) => !isForSeries || !hasEnded(date, scope.clock()));
    await forEachDate(scope, dates, (date) => removeFromSession(tx, scope, actor, date, player));
    const series = change.seriesIf(isAllowed);
    if (!series) return;
    if (isCohost(player, series) && !hasOwnerRights(actor, series))
      throw forbidden("NOT_OWNER", "Only the series' owner or an admin may remove one of its co-hosts.");
    await tx.series.update({ where: { id: series.id }, data: withCohost(series, player.id, false) });
    await setSeriesStatus(tx, series, player.id, "REMOVED");
    await recordEvent(tx, scope, "series.changed", { seriesId: series.id });
  });
}

/** A co-host may always resign. */
export function setCohost(scope: Scope, args: RosterArgs, isCohost: boolean): Promise<Session> {
  return changeRoster(scope, args, async (tx, change) => {
    const { actor, player, from } = change;
    const isResigning = !isCohost && player.id === actor.id;
    if (!isResigning) requireOwnerRights(actor, from);
    if (isCohost) refuseSuspended(player);
    if (isCohost) await refuseBlocked(tx, player, hostIdsOf(from));
    const isAllowed = (hosted: Hosted): boolean =>
      (isResigning || hasOwnerRights(actor, hosted)) && !isOwner(player, hosted);
    const dates = await withoutHidden(tx, change, change.datesIf(isAllowed));
    await forEachDate(scope, dates, (date) => changeCohost(tx, scope, date, player, isCohost));
    const series = change.seriesIf(isAllowed);
    if (!series) return;
    await tx.series.update({ where: { id: series.id }, data: withCohost(series, player.id, isCohost) });
    if (isCohost)
      await tx.seriesMember.deleteMany({ where: { seriesId: series.id, playerId: player.id, status: "REMOVED" } });
    await recordEvent(tx, scope, "series.changed", { seriesId: series.id });
  });
}

export function transferSession(scope: Scope, args: RosterArgs): Promise<Session> {
  return changeRoster(scope, args, async (tx, change) => {
    const { actor, player, from } = change;
    requireOwnerRights(actor, from);
    if (!isCohost(player, from) && (await statusIn(tx, from.id, player.id)) !== "SEATED")
      throw conflict("PLAYER_NOT_SEATED", "The new owner must hold a seat in this session, or co-host it.");
    if (!hasEnded(from, scope.clock())) refuseSuspended(player);
    await refuseBlocked(tx, player);
    const isAllowed = (hosted: Hosted): boolean => hasOwnerRights(actor, hosted);
    await forEachDate(scope, await withoutHidden(tx, change, change.datesIf(isAllowed)), async (date) => {
      await refuseRemovedHost(tx, date, player.id);
      await changeOwner(tx, scope, date, player.id);
    });
    const series = change.seriesIf(isAllowed);
    if (series) await changeSeriesOwner(tx, scope, series, player.id);
    await closeDatesOfOthers(tx, from);
  });
}

/** Returns null if the session is now deleted, or hidden from its former owner. */
export function stepDown(scope: Scope, sessionId: string, andLater: boolean): Promise<Session | null> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { series, from, later } = await lockRestOfSeries(tx, actor, sessionId);
    if (!isOwner(actor, from)) throw forbidden("NOT_OWNER", "Only the session's owner can step down.");
    refuseEnded(from, scope.clock());
    const dates = andLater ? [from, ...later] : [from];
    await handOverDates(tx, scope, actor, series, dates, { withSeries: andLater });
    await closeDatesOfOthers(tx, from);
    const session = await tx.session.findUnique({ where: { id: from.id } });
    return session && (await canSeeIn(tx, session, actor.id)) ? session : null;
  });
}
