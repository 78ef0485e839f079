import { expressionBuilder, sql, type Expression } from "kysely";
import type { Poll } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, anyOf, compileOnce, keyArray, kysely, whenSet, type Condition } from "../../db/sql.ts";
import { byColumn, insertChanged, type Cause, type LogRules } from "../core/change-log.sql.ts";
import type { List } from "../core/page-loader.ts";
import type { Viewer } from "../core/pages.sql.ts";
import { asList } from "../core/table-rules.sql.ts";
import { canSeeSessionOf } from "../sessions/session-access.sql.ts";

const eb = expressionBuilder<DB, "polls">();

export function canSeePoll(viewer: Viewer): Condition {
  return eb.or([eb("polls.sessionId", "is", null), canSeeSessionOf(eb.ref("polls.sessionId"), viewer)]);
}

/** `isClosed` in `poll-reads.ts` says the opposite for a loaded row. */
function isOpen(now: Date): Condition {
  const hasComingSession = eb
    .selectFrom("sessions")
    .select(({ and, not, ref, eb: compare }) =>
      and([not(ref("isCancelled")), compare("endsAt", ">", now)]).as("isComing"),
    )
    .whereRef("sessions.id", "=", "polls.sessionId")
    .$asScalar();
  return allOf(
    eb("closedAt", "is", null),
    eb.or([eb("closesAt", "is", null), eb("closesAt", ">", now)]),
    eb.or([eb("polls.sessionId", "is", null), hasComingSession]),
  );
}

export const pollList: List<Poll, { isClosed: boolean | null | undefined }> = {
  rowsSeenBy: (viewer, { isClosed }, now) =>
    kysely
      .selectFrom("polls")
      .selectAll()
      .where(
        allOf(
          canSeePoll(viewer),
          whenSet(isClosed, (is) => (is ? eb.not(isOpen(now)) : isOpen(now))),
        ),
      ),
  order: () => ({ name: "polls", direction: "DESC", keys: [["id", "int"]] }),
};

export const pollLogRules: LogRules = {
  table: "polls",
  canSee: canSeePoll,
  partOf: { Session: [byColumn("polls", "sessionId")] },
  mentions: {
    Session: [byColumn("polls", "madeSessionId")],
    Game: [byColumn("poll_options", "gameId", "pollId")],
    Player: [
      byColumn("polls", "authorId"),
      (ids) =>
        sql`SELECT "pollId" FROM votes JOIN poll_options ON poll_options.id = "optionId" WHERE "playerId" = ${anyOf(ids)}`,
    ],
  },
};

type Leavers = Record<"sessionIds" | "playerIds", number[]>;

/** Finds the yes votes of these players in their sessions' undecided polls, unless they have replied "cannot come". */
function lapsedYesVotes({ sessionIds, playerIds }: Record<keyof Leavers, Expression<number[]>>): Expression<unknown> {
  return sql`unnest(${keyArray(sessionIds, "int")}, ${keyArray(playerIds, "int")}) leaver(session, player), polls, poll_options
    WHERE polls."sessionId" = leaver.session AND poll_options."pollId" = polls.id AND votes."optionId" = poll_options.id
      AND votes."playerId" = leaver.player AND answer = 'YES'
      AND NOT EXISTS (SELECT FROM poll_options other WHERE other."pollId" = polls.id AND other."isChosen")
      AND NOT EXISTS (SELECT FROM participants WHERE "sessionId" = leaver.session AND "playerId" = leaver.player AND status = 'CANNOT_COME')`;
}

export const deleteYesVotes = compileOnce<Leavers, unknown>(
  (leavers) => sql`DELETE FROM votes USING ${lapsedYesVotes(leavers)}`,
);

export const logLossOfYesVotes = compileOnce<Leavers & Cause, unknown>((values) =>
  insertChanged(["Poll", pollLogRules], sql`SELECT polls.id FROM votes, ${lapsedYesVotes(values)}`, values),
);

export function selectOwnVotes(playerId: number): Expression<unknown> {
  const votes = kysely.selectFrom("votes").innerJoin("poll_options", "poll_options.id", "optionId");
  return asList(votes.select(["optionId", "pollId", "startsAt", "gameId", "answer"]).where("playerId", "=", playerId));
}
