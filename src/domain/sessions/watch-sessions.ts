import { getOrCreate } from "../../common/get-or-create.ts";
import { parseId } from "../../common/id.ts";
import type { Session } from "../../db/generated/client.ts";
import { actorOf, isAdmin, type Scope } from "../core/scope.ts";
import { withoutStandIn } from "../games/stand-in.ts";
import { watch, type Updates } from "../players/watch.ts";
import type { InviteCode } from "./invite-codes.ts";
import { visibleSession } from "./session-access.ts";
import { sessionChannel, type SessionMessage } from "./session-updates.ts";

export type SessionEventKind = "CREATED" | "CHANGED" | "DELETED";

export interface SessionEvent {
  kind: SessionEventKind;
  sessionId: number;
  session: Session | null;
}

export function watchSession(scope: Scope, id: string, inviteCode: InviteCode): Updates<Session | null> {
  const sessionId = parseId("Session", id);
  return watch<null, Session | null>(scope, {
    listen(inbox) {
      inbox.put(sessionId, null);
      return sessionChannel.listen(scope.db.bus, sessionId, () => inbox.put(sessionId, null));
    },
    async read(fresh) {
      const value = await visibleSession(fresh, sessionId, inviteCode);
      return { value, isLast: value === null };
    },
  });
}

interface Signal {
  sessionId: number;
  kind: SessionEventKind;
  /** The session was private and the caller was not in it, so they are told only if they are an admin. */
  isForAdmins?: boolean;
}

function signalFor(playerId: number, sessionId: number, { isNew, lostTo, isDeleted }: SessionMessage): Signal {
  if (lostTo === "everyone" || lostTo?.includes(playerId)) return { sessionId, kind: "DELETED" };
  if (isDeleted) return { sessionId, kind: "DELETED", isForAdmins: true };
  return { sessionId, kind: isNew ? "CREATED" : "CHANGED" };
}

const events = new WeakMap<Session, Map<SessionEventKind, SessionEvent>>();

/** Returns one object for all subscribers who loaded this row together, so that they can share a result. */
function eventOf(session: Session, kind: SessionEventKind): SessionEvent {
  const byKind = getOrCreate(events, session, () => new Map<SessionEventKind, SessionEvent>());
  return getOrCreate(byKind, kind, () => ({ kind, sessionId: session.id, session }));
}

export function watchSessionEvents(scope: Scope, gameId: string | null | undefined): Updates<SessionEvent> {
  const onlyGame = typeof gameId === "string" ? withoutStandIn(parseId("Game", gameId)) : undefined;
  return watch<Signal, SessionEvent>(scope, {
    listen: (inbox) =>
      sessionChannel.listen(scope.db.bus, "all", (change, sessionId) => {
        if (onlyGame !== undefined && !change.gameIds.includes(onlyGame)) return;
        if (change.isDiscussion) return;
        // The change that freed the seat has already told of the session.
        if (change.seat?.kind === "PROMOTED") return;
        const signal = signalFor(actorOf(scope).id, sessionId, change);
        inbox.put(`${sessionId} ${signal.kind} ${signal.isForAdmins}`, signal);
      }),
    async read(fresh, { sessionId, kind, isForAdmins }) {
      const session = await visibleSession(fresh, sessionId);
      if (session) return { value: eventOf(session, kind === "CREATED" ? kind : "CHANGED") };
      const sawIt = kind === "DELETED" && (!isForAdmins || isAdmin(actorOf(fresh)));
      return sawIt ? { value: { kind, sessionId, session } } : null;
    },
  });
}
