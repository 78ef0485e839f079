import { expressionBuilder, sql, type Expression } from "kysely";
import type { Poll } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, compileOnce, keyArray, kysely, whenSet, type Condition } from "../../db/sql.ts";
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

/** Deletes the yes votes of these players in their sessions' undecided polls, unless they have replied "cannot come". */
export const deleteYesVotes = compileOnce<Record<"sessionIds" | "playerIds", number[]>, unknown>(
  ({ sessionIds, playerIds }) => sql`
    DELETE FROM votes USING unnest(${keyArray(sessionIds, "int")}, ${keyArray(playerIds, "int")}) leaver(session, player), polls, poll_options
    WHERE polls."sessionId" = leaver.session AND poll_options."pollId" = polls.id AND votes."optionId" = poll_options.id
      AND votes."playerId" = leaver.player AND answer = 'YES'
      AND NOT EXISTS (SELECT FROM poll_options other WHERE other."pollId" = polls.id AND other."isChosen")
      AND NOT EXISTS (SELECT FROM participants WHERE "sessionId" = leaver.session AND "playerId" = leaver.player AND status = 'CANNOT_COME')`,
);

export function selectOwnVotes(playerId: number): Expression<unknown> {
  const votes = kysely.selectFrom("votes").innerJoin("poll_options", "poll_options.id", "optionId");
  return asList(votes.select(["optionId", "pollId", "startsAt", "gameId", "answer"]).where("playerId", "=", playerId));
}
