import { Field, ID, Int, ObjectType } from "type-graphql";
import type { Standing } from "../../domain/scores/leaderboard.ts";
import type { ScoreEntry } from "../../domain/scores/ledger.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { PlayerType } from "../players/player.type.ts";

@ObjectType("Standing", { description: "A player's row on a leaderboard." })
export class StandingType implements OnlyFieldsOf<
  Pick<Standing, "place" | "score"> & { player: PlayerType },
  StandingType
> {
  @Field(() => Int, { description: "One more than the number of players with a higher score, so ties share a place." })
  place!: number;

  @Field(() => Int, { description: "The score, or for a span of time what was earned within it." })
  score!: number;

  @Field(() => PlayerType, { description: "Whose row it is." })
  player!: PlayerType;
}

@ObjectType("ScoreEntry", { implements: NodeInterface, description: "One change to a player's score." })
export class ScoreEntryType implements OnlyFieldsOf<ScoreEntry, ScoreEntryType> {
  @Field(() => ID, { description: "The entry's id." })
  id!: number;

  @Field(() => Int, { description: "By how much the score changed; negative if an admin took points away." })
  points!: number;

  @Field(() => String, { description: "The quest's name, or the admin's words." })
  reason!: string;

  @Field(() => DateTime, { description: "When it happened." })
  createdAt!: Date;
}

export const StandingConnection = connectionOf("Standing", StandingType);
export const ScoreEntryConnection = connectionOf("ScoreEntry", ScoreEntryType);
