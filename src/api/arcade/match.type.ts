import { createUnionType, Field, ID, Int, ObjectType, type ClassType } from "type-graphql";
import type { Engine } from "../../domain/arcade/built-in-games.ts";
import type { Match, MatchStatus } from "../../domain/arcade/match-reads.ts";
import type { MatchView } from "../../domain/arcade/replay.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { enumType } from "../../graphql/enum-type.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { AdventureViewType } from "../adventure/adventure.type.ts";
import { BallWarViewType } from "../ballwar/ballwar.type.ts";
import { MazeViewType } from "../maze/maze.type.ts";

const VIEWS: Record<Engine, { name: string; type: ClassType }> = {
  ADVENTURE: { name: "AdventureView", type: AdventureViewType },
  MAZE: { name: "MazeView", type: MazeViewType },
  BALLWAR: { name: "BallWarView", type: BallWarViewType },
};

export function nameOfView({ engine }: MatchView): string {
  return VIEWS[engine as Engine].name;
}

export const MatchViewUnion = createUnionType({
  name: "MatchView",
  description: "What may be seen of a match, in the form of its game.",
  types: () => Object.values(VIEWS).map(({ type }) => type),
});

export const MatchStatusEnum = enumType<MatchStatus>("MatchStatus", "How far a match has come.", {
  RUNNING: "It is being played.",
  FINISHED: "It was played to its end, with or without a winner.",
  ABANDONED: "It was given up, and has no winner.",
});

@ObjectType("Match", { implements: NodeInterface, description: "One play of a built-in game, run by the server." })
export class MatchType implements OnlyFieldsOf<Match, MatchType> {
  @Field(() => ID, { description: "The match's id." })
  id!: number;

  @Field(() => MatchStatusEnum, { description: "Whether it is still being played." })
  status!: MatchStatus;

  @Field(() => Int, {
    description: "How many moves have been made; send it with the next. In BallWar, the last tick that was stored.",
  })
  turn!: number;

  @Field(() => DateTime, { description: "When it began, or will once its countdown is over." })
  startedAt!: Date;

  @Field(() => Boolean, {
    description: "Whether it has the built-in scenario and settings, so that a win settles a quest.",
  })
  countsForQuests!: boolean;

  @Field(() => DateTime, { nullable: true, description: "When it was finished or abandoned." })
  finishedAt!: Date | null;
}

export const MatchConnection = connectionOf("Match", MatchType);
