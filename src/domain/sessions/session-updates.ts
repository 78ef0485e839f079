import type { Session } from "../../db/generated/client.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners } from "../core/feature.ts";
import { hostAndParticipantIds, INSIDER_STATUSES } from "./participants.ts";
import { onSeatChange, type SeatEvent } from "./seat-changes.ts";
import { hasEnded, turnedPrivate } from "./session-facts.ts";

export interface SessionMessage {
  /** Holds the session's game, and its former game if that has changed. */
  gameIds: (number | null)[];
  isNew?: boolean;
  /**
   * These players could see the session until now and may have lost access, in which case they are told that it is
   * gone.
   */
  lostTo?: "everyone" | number[];
  isDeleted?: boolean;
  /** Only its comments or polls have changed, which is no news for a list. */
  isDiscussion?: boolean;
  seat?: Omit<SeatEvent, "session">;
}

/** Announces a change to a session. The key is the session's id. */
export const sessionChannel = new Channel<SessionMessage>("session");

export function publishUpdate(tx: Transaction, session: Session, message: Partial<SessionMessage> = {}): void {
  sessionChannel.publish(tx, session.id, { gameIds: [session.gameId], ...message });
}

/** Wakes the subscriptions to a session on every server. */
export const sessionUpdates: Listeners = {
  "session.created": (tx, { session }) => publishUpdate(tx, session, { isNew: true }),
  "session.changed"(tx, { before, after }) {
    publishUpdate(tx, after, { gameIds: [after.gameId, before.gameId] });
    if (turnedPrivate(before, after)) publishUpdate(tx, before, { lostTo: "everyone" });
  },
  async "session.deleted"(tx, { session }) {
    const lostTo =
      session.visibility === "PUBLIC" ? "everyone" : await hostAndParticipantIds(tx, session, ...INSIDER_STATUSES);
    publishUpdate(tx, session, { isDeleted: true, lostTo });
  },
  "session.transferred": (tx, { session, formerOwnerId }) =>
    publishUpdate(tx, session, { lostTo: formerOwnerId === null ? [] : [formerOwnerId] }),
  // A calendar takes the new name only with a higher revision.
  async "game.merged"(tx, { kept, dropped }, { clock }) {
    const data = { gameId: kept.id, revision: { increment: 1 } };
    for (const session of await tx.session.updateManyAndReturn({ where: { gameId: dropped.id }, data }))
      if (!hasEnded(session, clock())) publishUpdate(tx, session, { gameIds: [kept.id, dropped.id] });
  },
  "session.inviteCodeReset": (tx, { session }) => publishUpdate(tx, session),
  "session.cancelled": (tx, { session }) => publishUpdate(tx, session),
  "session.reinstated": (tx, { session }) => publishUpdate(tx, session),
  "guest.added": (tx, { session }) => publishUpdate(tx, session),
  "guest.removed": (tx, { session }) => publishUpdate(tx, session),
  "session.cohostChanged": (tx, { session, playerId }) => publishUpdate(tx, session, { lostTo: [playerId] }),
  "session.rosterChanged": (tx, { session, playerId }) => publishUpdate(tx, session, { lostTo: [playerId] }),
  ...onSeatChange((tx, { session, kind, playerId }) => {
    const lostTo = kind === "LEFT" || kind === "REMOVED" ? [playerId] : [];
    publishUpdate(tx, session, { lostTo, seat: { kind, playerId } });
  }),
};
