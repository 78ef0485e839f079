import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import type { Game } from "../../domain/games/game-reads.ts";
import type { Genre } from "../../domain/games/genres.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { EngineEnum } from "../arcade/engine.type.ts";

@ObjectType("Genre", { implements: NodeInterface, description: "A kind of game, shared by the whole catalogue." })
export class GenreType implements OnlyFieldsOf<Genre, GenreType> {
  @Field(() => ID, { description: "The genre's id." })
  id!: number;

  @Field(() => String, { description: "Unique whatever its case." })
  name!: string;
}

@ObjectType("Game", { implements: NodeInterface, description: "A title in the community's catalogue." })
export class GameType implements OnlyFieldsOf<Game, GameType> {
  @Field(() => ID, { description: "The game's id." })
  id!: number;

  @Field(() => String, { description: "Its title." })
  name!: string;

  @Field(() => String, { nullable: true, description: "Who made it." })
  developer!: string | null;

  @Field(() => Int, { nullable: true, description: "When it came out; negative for BC." })
  year!: number | null;

  @Field(() => Int, { nullable: true, description: "The fewest who can play it." })
  minPlayers!: number | null;

  @Field(() => Int, { nullable: true, description: "The most who can play it." })
  maxPlayers!: number | null;

  @Field(() => Int, { nullable: true, description: "The usual length of a play." })
  minutes!: number | null;

  @Field(() => Float, { nullable: true, description: "On BoardGameGeek's scale, from 1 (light) to 5 (heavy)." })
  weight!: number | null;

  @Field(() => Int, { nullable: true, description: "Its id on BoardGameGeek, if an import gave one." })
  bggId!: number | null;

  @Field(() => EngineEnum, { nullable: true, description: "Set for a built-in game, which this server can run." })
  engine!: string | null;

  @Field(() => DateTime, { description: "When it was added to the catalogue." })
  createdAt!: Date;
}

export const GenreConnection = connectionOf("Genre", GenreType);
export const GameConnection = connectionOf("Game", GameType);
