import { Field, InputType, Int } from "type-graphql";
import type { z } from "zod";
import type { RepeatUnit } from "../../domain/sessions/recurrence.ts";
import type { repetition } from "../../domain/sessions/series.ts";
import { enumType } from "../core/enum-type.ts";
import type { OnlyFieldsOf } from "../core/only-fields-of.ts";

const RepeatUnitEnum = enumType<RepeatUnit>("RepeatUnit", "The step between the sessions of a series.", {
  DAY: "A calendar day.",
  WEEK: "Seven calendar days.",
  MONTH: "The same day of the next month. A month without that day is skipped, and does not count.",
});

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
}
