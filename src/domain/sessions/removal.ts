import { conflict } from "../../common/errors.ts";
import type { Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { personalRulesOf } from "../core/table-rules.ts";
import { vacate } from "./bookings.ts";
import { fillSeats } from "./fill-seats.ts";
import { withCohost } from "./hosts.ts";
import { selectKeysToSessions, selectTrace } from "./participants.sql.ts";
import { isBooked, setStatus } from "./participants.ts";
import { requireOwnerRights, standingIn } from "./session-access.ts";
import { hostIdsOf, isCohost, isOwner, refuseEnded } from "./session-facts.ts";

/** Looks in every table that refers to sessions, so that what a new feature or a plug-in stores counts unasked. */
async function hasLeftTrace(
  tx: Transaction,
  { features }: Services,
  sessionId: number,
  playerId: number,
): Promise<boolean> {
  const keys = await queryIn(tx, selectKeysToSessions());
  const pairs = personalRulesOf(features).flatMap((rule) =>
    keys.filter(({ table }) => table === rule.table).map((key) => ({ ...key, playerColumn: rule.column })),
  );
  return (await queryIn(tx, selectTrace(pairs, sessionId, playerId))).length > 0;
}

/** A player with no seat is still in a session if they have replied, voted, or added anything to it. */
export async function refuseStranger(
  tx: Transaction,
  services: Services,
  session: Session,
  player: Player,
): Promise<void> {
  const [sessionId, playerId] = [session.id, player.id];
  if (hostIdsOf(session).includes(playerId) || (await hasLeftTrace(tx, services, sessionId, playerId))) return;
  if (await tx.vote.count({ where: { playerId, option: { poll: { sessionId } } } })) return;
  throw conflict("PLAYER_NOT_IN_SESSION", "That player is not in this session.");
}

/** Takes a player out of a locked session, with their guests, and keeps them out. */
export async function removeFromSession(
  tx: Transaction,
  services: Services,
  actor: Player,
  before: Session,
  player: Player,
): Promise<Session> {
  if (isOwner(player, before))
    throw conflict("PLAYER_IS_OWNER", "The owner cannot be removed. Transfer the session first.");
  const { status, canSee: couldSee } = await standingIn(tx, before, player.id);
  if (status === "REMOVED") return before;
  refuseEnded(before, services.clock());
  if (isCohost(player, before)) {
    requireOwnerRights(actor, before);
    await tx.session.update({ where: { id: before.id }, data: withCohost(before, player.id, false) });
  }
  if (status === "SEATED") await vacate(tx, services, before, { playerId: player.id });
  const { session } = await setStatus(tx, before, [player.id], "REMOVED");
  const removal = { session, playerId: player.id };
  if (isBooked(status)) await recordEvent(tx, services, "seat.removed", removal);
  else if (couldSee) await recordEvent(tx, services, "session.rosterChanged", removal);
  await recordEvent(tx, services, "session.playerRemoved", { ...removal, couldSee });
  return fillSeats(tx, services, session);
}
