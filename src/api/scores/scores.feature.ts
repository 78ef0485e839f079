import { scoreEvents } from "../../domain/scores/scores.events.ts";
import { scoreEntryById } from "../../domain/scores/scores.loaders.ts";
import type { Feature } from "../../server/feature.ts";
import { ScoreResolver } from "./score.resolver.ts";

export const scoresFeature: Feature = {
  resolvers: [ScoreResolver],
  tables: {
    score_entries: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "scoreEntries" } },
      limitedBy: "Each comes from a quest or an admin.",
    },
    monthly_scores: {
      personal: { playerId: { onDelete: "AT_LAST", unlistedBecause: "They only sum up the score entries." } },
      limitedBy: "A player has one for each month.",
    },
  },
  nodes: { ScoreEntry: { find: scoreEntryById } },
  events: scoreEvents,
};
