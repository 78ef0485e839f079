import { Field, Int, ObjectType } from "type-graphql";
import type { DateChange } from "../../domain/series/change-series.ts";
import type { MonthlyOn, RepeatUnit, Rule } from "../../domain/series/recurrence.ts";
import type { Attendance, RegularAnswer } from "../../domain/series/regular-answers.ts";
import type { Series } from "../../domain/series/series-reads.ts";
import type { Session, Visibility } from "../../domain/sessions/session-facts.ts";
import { enumType } from "../../graphql/enum-type.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime, TimeZone } from "../../graphql/scalars.ts";
import { SessionType, VisibilityEnum } from "../sessions/session.type.ts";

export const RepeatUnitEnum = enumType<RepeatUnit>("RepeatUnit", "The step between the sessions of a series.", {
  DAY: "A calendar day.",
  WEEK: "Seven calendar days.",
  MONTH: "A month, on the day that `monthlyOn` picks. A month without that day is skipped, and does not count.",
});

export const MonthlyOnEnum = enumType<MonthlyOn>("MonthlyOn", "Which day a monthly series falls on, in its zone.", {
  DAY_OF_MONTH: "The same day of the month as its first date, such as the 15th.",
  NTH_WEEKDAY: "The same weekday and week as its first date, such as the second Thursday.",
  LAST_WEEKDAY: "The month's last such weekday, such as the last Friday. The first date must be one.",
  LAST_DAY: "The month's last day. The first date must be one.",
});

@ObjectType("Repeat", { description: "The rule that a series follows." })
export class RepeatType implements Rule {
  @Field(() => RepeatUnitEnum, { description: "The step." })
  unit!: RepeatUnit;

  @Field(() => Int, { description: "How many steps apart its dates are." })
  every!: number;

  @Field(() => MonthlyOnEnum, { description: "It matters only where the unit is MONTH." })
  monthlyOn!: MonthlyOn;
}

@ObjectType("Series", { implements: NodeInterface, description: "Sessions that repeat by a rule, and their regulars." })
export class SeriesType implements OnlyFieldsOf<Series, SeriesType> {
  @Field(() => TimeZone, { description: "The zone in which its rule is judged." })
  timeZone!: string;

  @Field(() => VisibilityEnum, { description: "That of its new dates. Joining a private series needs its code." })
  visibility!: Visibility;
}

@ObjectType("DateChange", { description: "A date that a change to its series would touch." })
export class DateChangeType implements DateChange {
  @Field(() => SessionType, { description: "The date as it is now." })
  session!: Session;

  @Field(() => DateTime, { description: "Its start afterwards." })
  startsAt!: Date;

  @Field(() => Boolean, { description: "It is private by itself, and stays so whatever the change says." })
  keepsVisibility!: boolean;
}

const AttendanceEnum = enumType<Attendance>("RegularAttendance", "How a regular stands to one date.", {
  COMING: "They have a seat.",
  WAITING: "They are on its waitlist.",
  UNSURE: "They have replied Maybe.",
  SKIPPING: "They have no seat.",
});

@ObjectType("RegularAnswer", { description: "Whether one regular comes to one date." })
export class RegularAnswerType implements OnlyFieldsOf<RegularAnswer, RegularAnswerType> {
  @Field(() => AttendanceEnum, { description: "Where they stand." })
  answer!: Attendance;
}
