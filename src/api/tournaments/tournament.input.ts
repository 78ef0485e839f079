import { Field, Float, ID, InputType, Int } from "type-graphql";
import type { z } from "zod";
import { seatResult } from "../../domain/tournaments/result-fields.ts";
import { newTournament } from "../../domain/tournaments/tournaments.ts";
import type { Format } from "../../engines/tournament/rounds.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { TournamentFormatEnum } from "./tournament.type.ts";

@InputType({ description: "A new tournament." })
export class CreateTournamentInput implements OnlyFieldsOf<z.input<typeof newTournament>, CreateTournamentInput> {
  @Field(() => ID, { description: "Its session, which can have one." })
  sessionId!: string;

  @Field(() => ID, { nullable: true, description: "Omit it for the session's game." })
  gameId?: string | null;

  @Field(() => TournamentFormatEnum, { description: "How it is paired." })
  format!: Format;

  @Field(() => Int, { defaultValue: 2, description: "2 for head to head; up to 6 in a Swiss." })
  tableSize!: number;

  @Field(() => [Float], {
    nullable: true,
    description: "For tables of three or more. By default, a point for each player beaten at a full table.",
  })
  placePoints?: number[] | null;

  @Field(() => Int, { nullable: true, description: "Gives each round a clock." })
  roundMinutes?: number | null;
}

@InputType({
  description: "One entrant's result. Head to head, `gamesWon` alone is enough. At a larger table, give `place`.",
})
export class SeatResultInput implements OnlyFieldsOf<z.input<typeof seatResult>, SeatResultInput> {
  @Field(() => ID, { description: "The entrant's id." })
  entrantId!: string;

  @Field(() => Int, { nullable: true, description: "From 1. Ties have the same." })
  place?: number | null;

  @Field(() => Int, { nullable: true, description: "Up to 99." })
  gamesWon?: number | null;

  @Field(() => Float, { nullable: true, description: "It is shown, and decides nothing." })
  score?: number | null;
}
