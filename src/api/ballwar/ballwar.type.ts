import { Extensions, Field, Float, ID, Int, ObjectType } from "type-graphql";
import type { BallWarView } from "../../engines/ballwar/ballwar.ts";
import { MAX_BALLS, type BallBehavior, type BallPaint, type Recipe } from "../../engines/ballwar/settings.ts";
import { enumType } from "../../graphql/enum-type.ts";

export const BallBehaviorEnum = enumType<BallBehavior>("BallBehavior", "One thing that a ball does. They combine.", {
  STRAIGHT: "Nothing: it keeps its course.",
  CURVE: "Turns at a steady rate.",
  WANDER: "Drifts at random.",
  BREATHE: "Swells and shrinks.",
  COLOR: "Cycles through the colours.",
  FRICTION: "Slows down.",
  COLLIDE: "Bounces off other balls.",
  EAT: "Absorbs a clearly smaller ball.",
  KILL: "Removes what it touches.",
  SPAWN: "Copies itself on contact, and then rests a while.",
  SWITCHER: "Does whatever the owner last switched to.",
});

export const BallPaintEnum = enumType<BallPaint>("BallPaint", "How to draw a ball. To the physics, each is a circle.", {
  BALL: "A disc.",
  SQUARE: "A square.",
  TRIANGLE: "A triangle.",
  FISH: "A fish that faces its way.",
  PLANET: "A planet with a ring.",
});

@ObjectType({ description: "Some balls of one kind, as a round was started with them." })
class BallRecipe implements Recipe {
  @Field(() => [BallBehaviorEnum], { description: "What they do, in order." })
  behaviors!: BallBehavior[];

  @Field(() => BallPaintEnum, { description: "How they look." })
  paint!: BallPaint;

  @Field(() => Int, { description: "How many." })
  count!: number;

  @Field(() => Float, { nullable: true, description: "Null for random sizes." })
  radius!: number | null;

  @Field(() => Float, { nullable: true, description: "Null for random speeds." })
  speed!: number | null;
}

@ObjectType({ description: "What a round was started with. As a `BallWarInput`, it starts another like it." })
export class BallWarSettings {
  @Field(() => Int, { description: "Its length." })
  seconds!: number;

  @Field(() => Int, { description: "How many balls each player steers." })
  ballsPerPlayer!: number;

  @Extensions({ listSize: 20 })
  @Field(() => [BallRecipe], { nullable: true, description: "Null for the usual mix." })
  recipes!: Recipe[] | null;
}

@ObjectType({ description: "One ball at one tick." })
class Ball {
  @Field(() => Int, { description: "The same in every frame of the round." })
  key!: number;

  @Field(() => Float, { description: "Its centre, from the left wall." })
  x!: number;

  @Field(() => Float, { description: "Its centre, from the top wall." })
  y!: number;

  @Field(() => Float, { description: "Its speed to the right, in units a second." })
  vx!: number;

  @Field(() => Float, { description: "Its speed downwards, in units a second." })
  vy!: number;

  @Field(() => Float, { description: "Its size. Its mass is the square of this." })
  radius!: number;

  @Field(() => String, { description: "As `#rrggbb`." })
  color!: string;

  @Field(() => BallPaintEnum, { description: "How to draw it." })
  paint!: BallPaint;

  @Field(() => ID, { nullable: true, description: "Who steers it, if anyone." })
  playerId!: number | null;
}

@ObjectType({ description: "How one player stands in a round." })
class BallWarScore {
  @Field(() => ID, { description: "Whose score." })
  playerId!: number;

  @Field(() => Int, { description: "What their balls have earned by eating." })
  score!: number;

  @Field(() => Boolean, { description: "Whether they have no ball left." })
  isOut!: boolean;
}

@ObjectType("BallWarView", { description: "The arena at one tick." })
export class BallWarViewType implements BallWarView {
  @Field(() => Int, { description: "Ticks since the start, 30 to a second." })
  tick!: number;

  @Field(() => Int, { description: "Ticks until time runs out." })
  ticksLeft!: number;

  @Field(() => Int, { description: "The arena's width, in the units of a ball's `x`." })
  width!: number;

  @Field(() => Int, { description: "The arena's height, in the units of a ball's `y`." })
  height!: number;

  @Field(() => Int, { nullable: true, description: "The score that wins a round played alone." })
  targetScore!: number | null;

  @Field(() => [BallBehaviorEnum], { description: "What SWITCHER balls do now." })
  switcher!: BallBehavior[];

  @Extensions({ listSize: MAX_BALLS })
  @Field(() => [Ball], { description: `Every ball, ${MAX_BALLS} at most.` })
  balls!: Ball[];

  @Field(() => [BallWarScore], { description: "One for each player." })
  scores!: BallWarScore[];
}
