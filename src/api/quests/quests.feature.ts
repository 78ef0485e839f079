import { byColumn } from "../../domain/core/change-log.sql.ts";
import type { PersonalRule } from "../../domain/core/table-rules.ts";
import { QUESTS } from "../../domain/quests/post-quest.ts";
import { POSTED_QUESTS, QUESTS_WON_BY_PLAYS } from "../../domain/quests/quest-moderation.ts";
import { QUEST_UPDATED, questNotifications } from "../../domain/quests/quest-notifications.ts";
import { canManageQuest, type Quest } from "../../domain/quests/quest-reads.ts";
import { questEvents } from "../../domain/quests/quests.events.ts";
import { questListeners } from "../../domain/quests/quests.listeners.ts";
import { questById } from "../../domain/quests/quests.loaders.ts";
import { selectOwnQuests } from "../../domain/quests/quests.sql.ts";
import type { Feature } from "../../server/feature.ts";
import { PlayerStandingResolver } from "./player-standing.resolver.ts";
import { QuestFieldsResolver } from "./quest-fields.resolver.ts";
import { QuestResolver } from "./quest.resolver.ts";

const ownQuests: PersonalRule<"textSearch"> = {
  onDelete: "AT_LAST",
  myData: "quests",
  omit: ["textSearch"],
  select: selectOwnQuests,
};

export const questsFeature: Feature = {
  resolvers: [PlayerStandingResolver, QuestFieldsResolver, QuestResolver],
  tables: {
    quests: {
      personal: {
        authorId: ownQuests,
        takerId: ownQuests,
        winLoggedById: { onDelete: "SET NULL", unlistedBecause: "It only repeats who logged a play." },
      },
      quotas: [QUESTS],
    },
  },
  nodes: {
    Quest: {
      find: questById,
      snapshot: (_scope, { name, description, authorId }: Quest) => ({ lines: [name, description], authorId }),
      log: {
        table: "quests",
        mentions: {
          Player: [byColumn("quests", "authorId"), byColumn("quests", "takerId")],
          Game: [byColumn("quests", "gameId")],
        },
      },
      link: (quest: Quest, reader) => ({
        path: quest.awaitsReview && canManageQuest(reader, quest) ? "/quests?show=review" : "/quests",
        label: "See the quests",
      }),
    },
  },
  events: questEvents,
  listeners: [questListeners, questNotifications],
  removableContent: [POSTED_QUESTS, QUESTS_WON_BY_PLAYS],
  notificationKinds: [QUEST_UPDATED],
};
