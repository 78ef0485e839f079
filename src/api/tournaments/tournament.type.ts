import { Extensions, Field, Float, ID, Int, ObjectType } from "type-graphql";
import type {
  Entrant,
  Pairing,
  Tournament,
  TournamentRound,
  TournamentStatus,
} from "../../domain/tournaments/tournament-facts.ts";
import type { Format, Seat } from "../../engines/tournament/rounds.ts";
import type { Standing } from "../../engines/tournament/standings.ts";
import { enumType } from "../../graphql/enum-type.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

export const TournamentFormatEnum = enumType<Format>("TournamentFormat", "How a tournament's rounds are paired.", {
  SWISS: "Close scores meet, for as many rounds as the host likes.",
  ROUND_ROBIN: "Everyone meets everyone once.",
  KNOCKOUT: "Winners go on. Entrants are seeded in their order of entry.",
});

export const TournamentStatusEnum = enumType<TournamentStatus>("TournamentStatus", "How far a tournament has come.", {
  PLANNED: "It has no round yet.",
  RUNNING: "It has a round.",
  FINISHED: "A host has ended it.",
});

@ObjectType("Tournament", {
  implements: NodeInterface,
  description: "It belongs to a session, whose hosts run it and whose visibility it has.",
})
export class TournamentType implements OnlyFieldsOf<Tournament, TournamentType> {
  @Field(() => ID, { description: "The tournament's id." })
  id!: number;

  @Field(() => TournamentFormatEnum, { description: "How it is paired. It stays the same after a cut." })
  format!: Format;

  @Field(() => Int, { description: "2 for head to head; up to 6 in a Swiss." })
  tableSize!: number;

  @Field(() => [Float], { description: "The points by place at a full table. It is empty for head to head." })
  placePoints!: number[];

  @Field(() => Int, { nullable: true, description: "How long a round lasts, if it has a clock." })
  roundMinutes!: number | null;
}

@ObjectType("Entrant", { description: "A member or a walk-in who is in a tournament." })
export class EntrantType implements OnlyFieldsOf<Entrant, EntrantType> {
  @Field(() => ID, { description: "The entrant's id." })
  id!: number;

  @Field(() => Boolean, { description: "Whether later rounds leave them out." })
  hasDropped!: boolean;
}

@ObjectType("PairingSeat", { description: "One entrant at one table, with their result." })
export class PairingSeatType implements OnlyFieldsOf<Seat, PairingSeatType> {
  @Field(() => Int, { nullable: true, description: "From 1, which ties share. Null until there is a result." })
  place!: number | null;

  @Field(() => Int, { nullable: true, description: "How many games they won, if that was given." })
  gamesWon!: number | null;

  @Field(() => Float, { nullable: true, description: "Their score, if it was given. It decides nothing." })
  score!: number | null;
}

@ObjectType("Pairing", { description: "One table of one round. A bye has one seat." })
export class PairingType implements OnlyFieldsOf<Pairing, PairingType> {
  @Field(() => ID, { description: "The pairing's id." })
  id!: number;

  @Field(() => Int, { description: "From 0. In a knockout, the winners of 0 and 1 meet next, and so on." })
  position!: number;

  @Field(() => Int, { nullable: true, description: "Where to sit; null for a bye." })
  tableNumber!: number | null;

  @Extensions({ listSize: 4 })
  @Field(() => [PairingSeatType], { description: "Who sits there." })
  seats!: Seat[];

  @Field(() => Int, { description: "How many of its games were drawn." })
  drawnGames!: number;
}

@ObjectType("TournamentRound", { description: "One round of a tournament." })
export class TournamentRoundType implements OnlyFieldsOf<TournamentRound, TournamentRoundType> {
  @Field(() => Int, { description: "From 1." })
  number!: number;

  @Field(() => Boolean, { description: "Whether its losers are out." })
  isKnockout!: boolean;

  @Field(() => DateTime, { nullable: true, description: "When its time is up, if it has a clock." })
  endsAt!: Date | null;

  @Extensions({ listSize: 32 })
  @Field(() => [PairingType], { description: "Its tables and byes." })
  pairings!: Pairing[];
}

@ObjectType("TournamentStanding", { description: "One row of a tournament's table. Rates are from 0 to 1." })
export class TournamentStandingType implements OnlyFieldsOf<Standing, TournamentStandingType> {
  @Field(() => Int, { description: "Those who are equal in every tiebreak share it." })
  place!: number;

  @Field(() => Float, {
    description: "Head to head, 3 for a win and 1 for a draw. The knockout after a cut gives none.",
  })
  points!: number;

  @Field(() => Int, { description: "First places alone, with the byes of a Swiss." })
  wins!: number;

  @Field(() => Int, { description: "Shared first places." })
  draws!: number;

  @Field(() => Int, { description: "Other results." })
  losses!: number;

  @Field(() => Float, { description: "The mean share of the possible points that their opponents won." })
  opponentWinRate!: number;

  @Field(() => Float, {
    nullable: true,
    description: "Their share of the possible game points; null at larger tables.",
  })
  gameWinRate!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "The mean of their opponents' `gameWinRate`; null at larger tables.",
  })
  opponentGameWinRate!: number | null;
}
