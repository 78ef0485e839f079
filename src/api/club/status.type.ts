import { Field, ObjectType } from "type-graphql";
import type { BackupCopies } from "../../domain/club/daily-backups.ts";
import type { Health, ServiceStatus } from "../../domain/club/status.ts";
import { enumType } from "../../graphql/enum-type.ts";
import { DateTime } from "../../graphql/scalars.ts";

const HealthEnum = enumType<Health>("Health", "How a service is doing.", {
  OFF: "It is not set up.",
  UNTRIED: "It is set up, and has not been used yet.",
  WORKING: "Its latest use went well.",
  FAILING: "Its latest use failed.",
});

@ObjectType("ServiceStatus", { description: "Something that the club relies on, such as mail or backups." })
export class ServiceStatusType implements ServiceStatus {
  @Field(() => String, { description: "`MAIL`, `PUSH`, `DISCORD_APP`, `DISCORD_WEBHOOK`, `WEBHOOK` or `BACKUPS`." })
  name!: string;

  @Field(() => String, { description: "What to call it." })
  label!: string;

  @Field(() => String, { description: "What it does for the club." })
  purpose!: string;

  @Field(() => HealthEnum, { description: "How it is doing." })
  health!: Health;

  @Field(() => DateTime, { nullable: true, description: "When it last worked." })
  lastSuccessAt!: Date | null;

  @Field(() => DateTime, { nullable: true, description: "When it last failed." })
  lastFailureAt!: Date | null;

  @Field(() => String, { nullable: true, description: "The cause of that, in the service's own words." })
  lastFailure!: string | null;

  @Field(() => String, { nullable: true, description: "What to do, while it fails or is off." })
  advice!: string | null;
}

@ObjectType("BackupCopies", { description: "Whether the club would outlast its database's disk." })
export class BackupCopiesType implements BackupCopies {
  @Field(() => DateTime, {
    nullable: true,
    description: "When a backup was last downloaded, or written to another disk.",
  })
  lastCopiedAt!: Date | null;

  @Field(() => Boolean, { description: "Whether none has been for 30 days." })
  isOverdue!: boolean;
}
