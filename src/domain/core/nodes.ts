import { type NodeType, readNodeId } from "../../common/id.ts";
import { visibleMatch } from "../arcade/match-reads.ts";
import { visibleScenario } from "../arcade/scenario-reads.ts";
import { visibleComment } from "../comments/comment-reads.ts";
import type { Scope } from "./scope.ts";
import { gameById, genreById } from "../games/games.loaders.ts";
import { ownNotification } from "../notifications/notifications.ts";
import { playerById } from "../players/players.loaders.ts";
import { ownToken } from "../players/tokens.ts";
import { visiblePlay } from "../plays/play-reads.ts";
import { visiblePoll } from "../polls/poll-reads.ts";
import { questById } from "../quests/quests.loaders.ts";
import { regionById } from "../regions/regions.loaders.ts";
import { scoreEntryById } from "../scores/scores.loaders.ts";
import { visibleSeries } from "../series/series-reads.ts";
import { visibleSession } from "../sessions/session-access.ts";

/** This is a row of any type. GraphQL tells the types apart by `__typename`. */
export interface Node {
  __typename: NodeType;
  id: number;
}

/** Each lookup is batched, and gives null for what the caller may not see. */
const LOOKUPS: Record<NodeType, (scope: Scope, id: number) => Promise<{ id: number } | null>> = {
  Player: playerById,
  Game: gameById,
  Genre: genreById,
  Session: visibleSession,
  Region: regionById,
  Quest: questById,
  Match: visibleMatch,
  Scenario: visibleScenario,
  Notification: ownNotification,
  ScoreEntry: scoreEntryById,
  Token: ownToken,
  Series: visibleSeries,
  Comment: visibleComment,
  Poll: visiblePoll,
  Play: visiblePlay,
};

export async function findNode(scope: Scope, nodeId: string): Promise<Node | null> {
  const key = readNodeId(nodeId);
  const row = key && (await LOOKUPS[key.type](scope, key.id));
  return row && { ...row, __typename: key.type };
}
