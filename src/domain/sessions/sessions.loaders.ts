import { alignRows } from "../core/batching.ts";
import { createChildLoader, createIdLoader, createLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import {
  type ParticipantInLine,
  participantList,
  selectParticipants,
  type SessionAndPlayer,
} from "./participants.sql.ts";
import { selectSessionStandings, type SessionStanding, type StandingKey } from "./session-access.sql.ts";
import {
  clashList,
  selectSessionIdsFound,
  selectSessionsById,
  sessionList,
  type SessionSearch,
} from "./sessions.sql.ts";

export const MAX_RARE_SESSIONS = 2000;

/** This does not check visibility. Resolvers use `visibleSession`. */
export const sessionById = createIdLoader((db, ids) => db.query(selectSessionsById({ ids })));

export const pageOfSessions = createPageLoader(sessionList);

export const pageOfParticipants = createPageLoader(participantList);

export const pageOfClashes = createPageLoader(clashList);

export const guestsBySessionId = createChildLoader(
  (db, ids) => db.client.guest.findMany({ where: { sessionId: { in: ids } }, orderBy: { id: "asc" } }),
  ({ sessionId }) => sessionId,
);

export const absenteesBySessionId = createChildLoader(
  (db, ids) =>
    db.client.participant.findMany({ where: { sessionId: { in: ids }, isAbsent: true }, orderBy: { position: "asc" } }),
  ({ sessionId }) => sessionId,
);

function identifyPair({ sessionId, playerId }: SessionAndPlayer): string {
  return `${sessionId} ${playerId}`;
}

export const participantBySessionAndPlayer = createLoader<SessionAndPlayer, ParticipantInLine | null>(
  async ({ db }, pairs) => {
    const [sessionIds, playerIds] = [pairs.map(({ sessionId }) => sessionId), pairs.map(({ playerId }) => playerId)];
    return alignRows(
      pairs.map(identifyPair),
      await db.query(selectParticipants({ sessionIds, playerIds })),
      identifyPair,
    );
  },
  { identify: identifyPair },
);

/**
 * Returns the ids of all sessions that a search finds, or null if there are many. PostgreSQL assumes that all games
 * are equally popular, so for a rare genre it would scan every session in order.
 */
export const sessionIdsIfRare = createLoader<SessionSearch, number[] | null>(
  ({ db }, searches) =>
    Promise.all(
      searches.map(async (search) => {
        const [found] = await db.query(selectSessionIdsFound(search, MAX_RARE_SESSIONS + 1), { isPrepared: false });
        return found && found.ids.length <= MAX_RARE_SESSIONS ? found.ids : null;
      }),
    ),
  { identify: (search) => JSON.stringify(search), groupOf: (search) => JSON.stringify(search) },
);

export const standingBySessionAndPlayer = createLoader<StandingKey, SessionStanding | null>(
  async ({ db }, keys) => (await db.query(selectSessionStandings(keys))).map(({ standing }) => standing),
  { identify: (key) => `${identifyPair(key)} ${key.code}` },
);
