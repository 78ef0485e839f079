import { difference } from "es-toolkit";
import { SetupError } from "../../common/errors.ts";
import { nodeIdOfSubject } from "../../domain/changes/change-reads.ts";
import { changeTypesNamed } from "../../domain/core/change-types.ts";
import type { Listeners } from "../../domain/core/feature.ts";
import { perApp } from "../../domain/core/services.ts";
import type { ChangeAnnouncement } from "./announcement.ts";
import { deliveryOf, WEBHOOK_QUEUES } from "./receivers.ts";

/** A receiver gets these with bodies of their own, and one type must not come in two shapes. */
const SESSION_TYPES = ["session.created", "session.deleted"];
const SEAT_TYPES = ["seat.promoted", "seat.left", "seat.removed"];

export const announcedTypesOf = perApp((services) => {
  const { changeTypes = [], sendsSeatEvents = false } = services.settings.webhook ?? {};
  const types = changeTypes.flatMap((name) => {
    const named = changeTypesNamed(services, name);
    if (named.length > 0) return named;
    throw new SetupError(
      `GUILDHALL_WEBHOOK_CHANGES must list types of entry, such as play.confirmed or poll.*, unlike “${name}”.`,
    );
  });
  return new Set(difference(types, [...SESSION_TYPES, ...(sendsSeatEvents ? SEAT_TYPES : [])]));
});

/** The receiver gets what a member would. */
export const changeAnnouncements: Listeners = {
  "changes.published"(tx, { changes }, services) {
    const jobs = changes
      .filter(({ type, audience }) => audience !== "ADMINS" && announcedTypesOf(services).has(type))
      .map((change) => {
        const { type, at, actorId } = change;
        const data = { subjectId: nodeIdOfSubject(change), actorId: actorId === null ? null : String(actorId) };
        const delivery = deliveryOf({ type, timestamp: at.toISOString(), data } satisfies ChangeAnnouncement);
        return { payload: { ...delivery, ...(actorId !== null && { playerId: actorId }) }, runAt: services.clock() };
      });
    WEBHOOK_QUEUES.json.addAtCommit(tx, ...jobs);
  },
};
