import { Field, ID, ObjectType } from "type-graphql";
import type { Report } from "../../domain/reports/report-reads.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { LongText } from "../../graphql/decorators.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@ObjectType("Report", {
  implements: NodeInterface,
  description: "A member's complaint, for admins. It is kept for 90 days once it is resolved.",
})
export class ReportType implements OnlyFieldsOf<Report, ReportType> {
  @Field(() => ID, { description: "The report's id." })
  id!: number;

  @Field(() => String, { description: "The type of `subject`, which outlasts it." })
  subjectType!: string;

  @LongText()
  @Field(() => String, { description: "The subject's text when it was reported." })
  snapshot!: string;

  @LongText()
  @Field(() => String, { description: "What the reporter says is wrong." })
  reason!: string;

  @Field(() => DateTime, { description: "When it was reported." })
  createdAt!: Date;

  @Field(() => DateTime, { nullable: true, description: "When an admin dealt with it." })
  resolvedAt!: Date | null;

  @LongText()
  @Field(() => String, { nullable: true, description: "What they did, for the other admins." })
  resolution!: string | null;
}

export const ReportConnection = connectionOf("Report", ReportType);
