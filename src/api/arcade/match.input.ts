import { ArgsType, Field, ID, InputType, Int } from "type-graphql";
import type { z } from "zod";
import type { matchFilter } from "../../domain/arcade/match-fields.ts";
import type { listMatches, MatchStatus } from "../../domain/arcade/match-reads.ts";
import type { MatchSetting, Turn } from "../../domain/arcade/turns.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { MatchStatusEnum } from "./match.type.ts";

@InputType({ description: "Narrows a list of matches. Every field that is given must match." })
class MatchFilter implements OnlyFieldsOf<z.input<typeof matchFilter>, MatchFilter> {
  @Field(() => ID, { nullable: true, description: "This player plays in it." })
  playerId?: string | null;

  @Field(() => ID, { nullable: true, description: "Is of this built-in game." })
  gameId?: string | null;

  @Field(() => MatchStatusEnum, { nullable: true, description: "Has this status." })
  status?: MatchStatus | null;
}

@ArgsType()
export class MatchesArgs
  extends ConnectionArgs
  implements OnlyFieldsOf<Parameters<typeof listMatches>[1], MatchesArgs>
{
  @Field(() => MatchFilter, { nullable: true, description: "All that the caller may watch, when omitted." })
  filter?: MatchFilter | null;
}

@ArgsType()
export class MatchSettingArgs implements OnlyFieldsOf<MatchSetting, MatchSettingArgs> {
  @Field(() => ID, { nullable: true, description: "What to play; the built-in scenario when omitted." })
  scenarioId?: string | null;

  @Field(() => ID, {
    nullable: true,
    description: "A session that the caller owns or has a seat in. Only those who can see it may watch.",
  })
  sessionId?: string | null;
}

@ArgsType()
export class TurnArgs implements OnlyFieldsOf<Turn, TurnArgs> {
  @Field(() => ID, { description: "The match's id." })
  matchId!: string;

  @Field(() => Int, { description: "The match's `turn` as the caller last saw it. Any other is STALE_MOVE." })
  turn!: number;
}
