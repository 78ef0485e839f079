import { expressionBuilder } from "kysely";
import type { Poll } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, type Condition, kysely, whenSet } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { viewerCanSee } from "../sessions/sessions.sql.ts";

const eb = expressionBuilder<DB, "polls">();

const isVisible: Condition = eb.or([
  eb("polls.sessionId", "is", null),
  // A subquery that gives a value runs for each poll, where EXISTS would first gather every visible session.
  eb
    .selectFrom("sessions")
    .select(eb.parens(viewerCanSee).as("isVisible"))
    .whereRef("sessions.id", "=", "polls.sessionId")
    .$asScalar(),
]);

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

export const pollList: List<Poll, { isClosed: boolean | null | undefined; isForAdmin: boolean }> = {
  isPerViewer: true,
  rows: ({ isClosed, isForAdmin }, now) =>
    kysely
      .selectFrom("polls")
      .selectAll()
      .where(
        allOf(
          !isForAdmin && isVisible,
          whenSet(isClosed, (is) => (is ? eb.not(isOpen(now)) : isOpen(now))),
        ),
      ),
  order: () => ({ name: "polls", direction: "DESC", keys: [["id", "int"]] }),
};
