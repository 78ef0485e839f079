import { Field, Float, InputType, Int } from "type-graphql";
import type { z } from "zod";
import {
  DEFAULT_SETTINGS,
  MAX_COUNTDOWN_SECONDS,
  type recipe,
  type roundSettings,
} from "../../domain/ballwar/round-fields.ts";
import {
  MAX_BALLS,
  MAX_BALLS_PER_PLAYER,
  MAX_RADIUS,
  MAX_SPEED,
  MIN_RADIUS,
  type BallBehavior,
  type BallPaint,
} from "../../engines/ballwar/settings.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { BallBehaviorEnum, BallPaintEnum } from "./ballwar.type.ts";

@InputType({ description: "Some balls of one kind, which no one steers." })
export class BallRecipeInput implements OnlyFieldsOf<z.input<typeof recipe>, BallRecipeInput> {
  @Field(() => [BallBehaviorEnum], { description: "At least one and none twice. They all apply, in this order." })
  behaviors!: BallBehavior[];

  @Field(() => BallPaintEnum, { defaultValue: "BALL", description: "How they look." })
  paint!: BallPaint;

  @Field(() => Int, { description: `How many, from 1 to ${MAX_BALLS}.` })
  count!: number;

  @Field(() => Float, { nullable: true, description: `From ${MIN_RADIUS} to ${MAX_RADIUS}; random when omitted.` })
  radius?: number | null;

  @Field(() => Float, { nullable: true, description: `Units a second, up to ${MAX_SPEED}; random when omitted.` })
  speed?: number | null;
}

@InputType({ description: "A round's settings. Only one played with the defaults counts for a quest." })
export class BallWarInput implements OnlyFieldsOf<z.input<typeof roundSettings>, BallWarInput> {
  @Field(() => Int, { defaultValue: DEFAULT_SETTINGS.seconds, description: "Its length, from 5 to 600." })
  seconds!: number;

  @Field(() => Int, {
    defaultValue: DEFAULT_SETTINGS.ballsPerPlayer,
    description: `How many balls each player steers together, from 1 to ${MAX_BALLS_PER_PLAYER}.`,
  })
  ballsPerPlayer!: number;

  @Field(() => [BallRecipeInput], {
    nullable: true,
    description: "Up to 20, in place of the usual mix of other balls.",
  })
  recipes?: BallRecipeInput[] | null;

  @Field(() => Int, {
    defaultValue: 0,
    description: `How long the first tick waits for the players, up to ${MAX_COUNTDOWN_SECONDS}. It has no effect on quests.`,
  })
  countdownSeconds!: number;
}
