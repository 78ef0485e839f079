import { isNotNil } from "es-toolkit";
import { parseId } from "../../common/id.ts";
import type { Session } from "../../db/generated/client.ts";
import { alignRows, batchAcrossRequests } from "../core/batching.ts";
import type { EventType } from "../core/events.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import type { SeatArgs } from "./on-behalf.ts";
import { type ChangedSeat, changeSeats, type SeatRequest } from "./quick-seats.sql.ts";
import { readInviteCode } from "./session-access.ts";
import { identifyPair } from "./sessions.loaders.ts";

// A join or a leave takes a transaction of about eight statements in `seats.ts`. This is a shortcut for the common cases,
// in which no one else is affected: one statement makes the joins of all concurrent requests, and another the leaves.
// In any other case it changes nothing and returns null, and `seats.ts` decides.

/** The statement runs no listeners. */
function isListenedTo({ features }: Services, type: EventType): boolean {
  return features.some(
    (feature) => !feature.ignoresQuickSeats && (feature.listeners?.[type] ?? feature.afterCommit?.[type]),
  );
}

function batchChanges(
  kind: "join" | "leave",
): (services: Services, request: SeatRequest) => Promise<ChangedSeat | null> {
  return batchAcrossRequests<SeatRequest, ChangedSeat | null>(
    async ({ db, clock }, requests) => {
      const rows = await db.queryAndPublish((origin) => changeSeats(kind, requests, clock(), origin));
      // The trigger counts the seats only after the statement has read the sessions.
      for (const row of rows) row.playerCount += row.seatChange;
      return alignRows(requests.map(identifyPair), rows, identifyPair);
    },
    { identify: identifyPair },
  );
}

const join = batchChanges("join");
const leave = batchChanges("leave");

/** An idempotency key's record must commit with the change, so it needs the full transaction too. */
function needsTransaction(scope: Scope, { onBehalfOf }: SeatArgs, type: EventType): boolean {
  return isNotNil(onBehalfOf) || scope.beforeCommit !== null || isListenedTo(scope, type);
}

function requestOf(scope: Scope, { id, inviteCode }: SeatArgs, mayWait: boolean): SeatRequest {
  const playerId = actorOf(scope).id;
  return { sessionId: parseId("Session", id), playerId, inviteCode: readInviteCode(inviteCode), mayWait };
}

export async function joinInOneStatement(scope: Scope, args: SeatArgs, mayWait: boolean): Promise<Session | null> {
  if (needsTransaction(scope, args, "seat.joined")) return null;
  const joined = await join(scope, requestOf(scope, args, mayWait));
  // The same player may have joined the waitlist by another request of this batch.
  return joined?.status === "SEATED" || mayWait ? joined : null;
}

export async function leaveInOneStatement(scope: Scope, args: SeatArgs): Promise<Session | null> {
  return needsTransaction(scope, args, "seat.left") ? null : leave(scope, requestOf(scope, args, false));
}
