import { ArgsType, Field, InputType, Int } from "type-graphql";
import type { z } from "zod";
import type { MonthlyOn, RepeatUnit } from "../../domain/series/recurrence.ts";
import type { repetition } from "../../domain/series/series-dates.ts";
import type { DateListArgs } from "../../domain/series/series-reads.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { SessionsArgs } from "../sessions/session.input.ts";
import { MonthlyOnEnum, RepeatUnitEnum } from "./series.type.ts";

@InputType({
  description: "How a series repeats. It keeps its time on the clock of its zone, through summer and winter.",
})
export class RepeatInput implements OnlyFieldsOf<z.input<typeof repetition>, RepeatInput> {
  @Field(() => RepeatUnitEnum, { description: "The step." })
  unit!: RepeatUnit;

  @Field(() => Int, { defaultValue: 1, description: "How many steps apart, up to 365: 2 with WEEK is fortnightly." })
  every!: number;

  @Field(() => Int, { description: "How many sessions in all, up to 104." })
  count!: number;

  @Field(() => MonthlyOnEnum, {
    defaultValue: "DAY_OF_MONTH",
    description: "With MONTH, what the dates share with the first.",
  })
  monthlyOn!: MonthlyOn;
}

@ArgsType()
export class SeriesSessionsArgs extends SessionsArgs implements OnlyFieldsOf<DateListArgs, SeriesSessionsArgs> {
  @Field(() => String, { nullable: true, description: "The series' code, which shows the dates that it opens." })
  inviteCode?: string | null;
}
