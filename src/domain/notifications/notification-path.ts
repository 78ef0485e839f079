import type { Notification } from "../../db/generated/client.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { visiblePlay } from "../plays/play-reads.ts";
import { visiblePoll } from "../polls/poll-reads.ts";
import { canManageQuest } from "../quests/quest-reads.ts";
import { questById } from "../quests/quests.loaders.ts";
import { visibleSession } from "../sessions/session-access.ts";

const LIST_PATH = "/notifications";

/** A poll's page links to its session, so the poll comes first. What the reader cannot see leads to their list. */
export async function pathOf(scope: Scope, notification: Notification): Promise<string> {
  const { kind, playId, pollId, sessionId, questId } = notification;
  if (await visiblePlay(scope, playId)) return `/plays/${playId}`;
  if (kind === "PLAY_LOGGED") return "/plays";
  if (await visiblePoll(scope, pollId)) return `/polls/${pollId}`;
  if (await visibleSession(scope, sessionId)) return `/sessions/${sessionId}`;
  const quest = await questById(scope, questId);
  if (!quest) return LIST_PATH;
  return quest.awaitsReview && canManageQuest(actorOf(scope), quest) ? "/quests?show=review" : "/quests";
}
