import { ArgsType, Field, ID, InputType, Int } from "type-graphql";
import type { z } from "zod";
import type { newQuest, questFilter, QuestOrder } from "../../domain/quests/quest-fields.ts";
import type { listAvailableQuests, listQuests, QuestProof, QuestStatus } from "../../domain/quests/quest-reads.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { enumType } from "../../graphql/enum-type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { QuestProofEnum, QuestStatusEnum } from "./quest.type.ts";

const QuestOrderEnum = enumType<QuestOrder>("QuestOrder", "How quests are sorted.", {
  OLDEST: "In the order posted.",
  NEWEST: "The last one posted first.",
});

@InputType({ description: "A new quest." })
export class PostQuestInput implements OnlyFieldsOf<z.input<typeof newQuest>, PostQuestInput> {
  @Field(() => ID, { description: "On whose board it goes. Any region will do." })
  regionId!: string;

  @Field(() => String, { description: "A heading, up to 150 characters." })
  name!: string;

  @Field(() => String, { description: "What is to be done, in up to 5,000 characters." })
  description!: string;

  @Field(() => QuestProofEnum, { defaultValue: "HONOR", description: "What it takes to be paid." })
  proof!: QuestProof;

  @Field(() => ID, {
    nullable: true,
    description: "The game that it is about. RECORDED_WIN needs one, and MATCH_WIN a built-in one.",
  })
  gameId?: string | null;
}

@InputType({ description: "Narrows a list of quests. Every field that is given must match." })
class QuestFilter implements OnlyFieldsOf<z.input<typeof questFilter>, QuestFilter> {
  @Field(() => ID, { nullable: true, description: "Is on this region's board." })
  regionId?: string | null;

  @Field(() => QuestStatusEnum, { nullable: true, description: "Has this status." })
  status?: QuestStatus | null;

  @Field(() => ID, { nullable: true, description: "This player posted it." })
  authorId?: string | null;

  @Field(() => ID, { nullable: true, description: "This player holds it or finished it." })
  takerId?: string | null;

  @Field(() => ID, { nullable: true, description: "Is about this game." })
  gameId?: string | null;

  @Field(() => Int, { nullable: true, description: "Has this rank, from 0 to 4." })
  rank?: number | null;

  @Field(() => Boolean, { nullable: true, description: "Is, or is not, waiting for a review." })
  awaitsReview?: boolean | null;

  @Field(() => String, { nullable: true, description: "Part of the name or of the description." })
  search?: string | null;
}

@ArgsType()
class OrderedQuestsArgs
  extends ConnectionArgs
  implements OnlyFieldsOf<Parameters<typeof listQuests>[1], OrderedQuestsArgs>
{
  @Field(() => QuestOrderEnum, { defaultValue: "OLDEST", description: "How to sort." })
  orderBy!: QuestOrder;
}

@ArgsType()
export class QuestsArgs
  extends OrderedQuestsArgs
  implements OnlyFieldsOf<Parameters<typeof listQuests>[1], QuestsArgs>
{
  @Field(() => QuestFilter, { nullable: true, description: "All quests, when omitted." })
  filter?: QuestFilter | null;
}

@ArgsType()
export class AvailableQuestsArgs
  extends OrderedQuestsArgs
  implements OnlyFieldsOf<Parameters<typeof listAvailableQuests>[1], AvailableQuestsArgs>
{
  @Field(() => ID, { nullable: true, description: "Only this region's board." })
  regionId?: string | null;
}
