import type { Listeners } from "../core/feature.ts";
import { recordEvent } from "../core/record-event.ts";
import { playerIdsIn, setStatus } from "./participants.ts";
import { standingIn } from "./session-access.ts";
import { isMoved } from "./session-facts.ts";

/** "Cannot come" is said of one day, so a move to another takes it back. */
export const lapsedReplies: Listeners = {
  async "session.changed"(tx, { before, after: session }, services) {
    if (!isMoved(before, session) || before.date.getTime() === session.date.getTime()) return;
    const playerIds = await playerIdsIn(tx, session.id, "CANNOT_COME");
    if (playerIds.length === 0) return;
    for (const id of playerIds) {
      // The reply gave sight of a private session, which they need in order to answer again.
      const status = session.visibility === "PRIVATE" ? "SKIPPING" : (await standingIn(tx, session, id)).restingStatus;
      await setStatus(tx, session, [id], status);
    }
    await recordEvent(tx, services, "session.repliesLapsed", { before, session, playerIds });
  },
};
