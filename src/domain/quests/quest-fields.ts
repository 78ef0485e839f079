import { z } from "zod";
import { between, filled, idOf, line, paragraphs } from "../../common/input.ts";
import { QuestProof, QuestStatus } from "../../db/generated/enums.ts";
import { searchFilter } from "../core/filters.ts";

export const newQuest = z.strictObject({
  regionId: z.string(),
  name: filled(line(150)),
  description: filled(paragraphs(5000)),
  proof: z.enum(QuestProof).default("HONOR"),
  gameId: z.string().nullish(),
});

export const questFilter = z.strictObject({
  regionId: idOf("Region").nullish(),
  status: z.enum(QuestStatus).nullish(),
  authorId: idOf("Player").nullish(),
  takerId: idOf("Player").nullish(),
  gameId: idOf("Game").nullish(),
  rank: between(0, 4).nullish(),
  awaitsReview: z.boolean().nullish(),
  search: searchFilter,
});

export type QuestFilter = z.output<typeof questFilter>;
export type QuestOrder = "OLDEST" | "NEWEST";
