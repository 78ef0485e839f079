import { Extensions, Field, Int, ObjectType } from "type-graphql";
import type { MazeMove, MazeView } from "../../engines/maze/maze.ts";
import { enumType } from "../../graphql/enum-type.ts";

export const MazeMoveEnum = enumType<MazeMove>("MazeMove", "What the player does in one turn of the maze.", {
  UP: "Steps one row up.",
  LEFT: "Steps one column left.",
  DOWN: "Steps one row down.",
  RIGHT: "Steps one column right.",
  CLIMB: "On the ladder, goes to the next level's start. There is no way back.",
  APPEASE: "Spends a skill to calm this level's assistants for 10 turns, this one included.",
  WAIT: "Stays put. It is always allowed.",
});

@ObjectType("MazeView", { description: "The level of the maze that the player is on." })
export class MazeViewType implements MazeView {
  @Field(() => Int, { description: "Which level, counting from 1." })
  level!: number;

  @Field(() => Int, { description: "How many levels there are." })
  levels!: number;

  @Extensions({ weight: 100 })
  @Field(() => [String], {
    description:
      "The level, top row first: `#` wall, `^` ladder, `%` instructor, `$` skill, `T` assistant, `*` player.",
  })
  rows!: string[];

  @Field(() => Int, { description: "How many skills the player holds. Winning takes 3." })
  skills!: number;

  @Field(() => Int, { description: "For how many more turns the assistants stay calm." })
  appeasedTurns!: number;

  @Field(() => String, { nullable: true, description: "What happened in the last turn, if anything." })
  message!: string | null;
}
