import { expressionBuilder, sql, type Expression } from "kysely";
import type { Quest, QuestProof } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, anyOf, kysely, type Query } from "../../db/sql.ts";
import { matchesFilter, type Conditions } from "../core/filters.sql.ts";
import { isAnyFieldSet } from "../core/filters.ts";
import type { List } from "../core/page-loader.ts";
import { asList } from "../core/table-rules.sql.ts";
import type { QuestFilter, QuestOrder } from "./quest-fields.ts";

const eb = expressionBuilder<DB, "quests">();

const selectQuests = kysely.selectFrom("quests").selectAll();
const isActive = eb("status", "=", sql.lit("ACTIVE"));

const CONDITIONS: Conditions<QuestFilter> = {
  regionId: (id) => eb("regionId", "=", id),
  status: (status) => eb("status", "=", status),
  authorId: (id) => eb("authorId", "=", id),
  takerId: (id) => eb("takerId", "=", id),
  gameId: (id) => eb("gameId", "=", id),
  rank: (rank) => eb("rank", "=", rank),
  // Only an active quest can await a review, and the status has an index.
  awaitsReview: (awaits) => (awaits ? allOf(eb.ref("awaitsReview"), isActive) : eb.not(eb.ref("awaitsReview"))),
  search: (pattern) => eb("textSearch", "like", pattern),
};

export const questList: List<Quest, { filter: QuestFilter; orderBy: QuestOrder; byOthers: boolean }> = {
  rowsSeenBy: (viewer, { filter, byOthers }) =>
    selectQuests.where(allOf(byOthers && eb("authorId", "<>", viewer), matchesFilter(filter, CONDITIONS))),
  needsOwnPlan: ({ filter }) => isAnyFieldSet(filter),
  order: ({ orderBy }) => ({
    name: `${orderBy} quests`,
    direction: orderBy === "OLDEST" ? "ASC" : "DESC",
    keys: [["id", "int"]],
  }),
};

/** Locks the winners' quests that ask for a win of this game, and that they held when it began. */
export function selectAndLockQuestsWon(
  winnerIds: number[],
  proof: QuestProof,
  gameId: number,
  startedAt: Date,
): Query<Quest> {
  return selectQuests
    .where("takerId", "=", anyOf(winnerIds))
    .where(isActive)
    .where("proof", "=", proof)
    .where("gameId", "=", gameId)
    .where("takenAt", "<=", startedAt)
    .orderBy("id")
    .forNoKeyUpdate();
}

export function selectAndLockUnfinishedQuestsOf(playerId: number): Query<Quest> {
  return selectQuests
    .where(eb.or({ authorId: playerId, takerId: playerId }))
    .where("status", "<>", "FINISHED")
    .orderBy("id")
    .forUpdate();
}

export function selectOwnQuests(playerId: number): Expression<unknown> {
  return asList(selectQuests.where(eb.or({ authorId: playerId, takerId: playerId })), ["textSearch", "winLoggedById"]);
}
