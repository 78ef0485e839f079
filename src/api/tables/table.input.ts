import { ArgsType, Field, ID, InputType, Int } from "type-graphql";
import { z } from "zod";
import { newTable, tableChanges } from "../../domain/tables/table-fields.ts";
import type { TableSeatArgs } from "../../domain/tables/table-seats.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@InputType()
class OptionalTableFields implements OnlyFieldsOf<z.input<typeof tableChanges>, OptionalTableFields> {
  @Field(() => ID, { nullable: true, description: "What is played there." })
  gameId?: string | null;

  @Field(() => String, { nullable: true, description: "A heading, up to 100 characters." })
  title?: string | null;

  @Field(() => String, { nullable: true, description: "Up to 500 characters." })
  note?: string | null;

  @Field(() => DateTime, { nullable: true, description: "Within the session. With none, it begins with the session." })
  startsAt?: Date | null;

  @Field(() => Int, { nullable: true, description: "With none, it lasts until the session ends." })
  durationMinutes?: number | null;
}

@InputType({ description: "A new table, which the caller will host." })
export class OpenTableInput
  extends OptionalTableFields
  implements OnlyFieldsOf<z.input<typeof newTable>, OpenTableInput>
{
  @Field(() => Int, { description: "The number of seats, from 1 to 100." })
  capacity!: number;

  @Field(() => Boolean, { defaultValue: true, description: "Seats the caller, as `joinTable` does." })
  hostTakesSeat!: boolean;
}

@InputType({ description: "Changes to a table. What is omitted stays; null clears a field that a table may lack." })
export class UpdateTableInput
  extends OptionalTableFields
  implements OnlyFieldsOf<z.input<typeof tableChanges>, UpdateTableInput>
{
  @Field(() => Int, { nullable: true, description: "From the number of seats taken to 100." })
  capacity?: number | null;
}

@ArgsType()
export class TableSeatArguments implements OnlyFieldsOf<TableSeatArgs, TableSeatArguments> {
  @Field(() => ID, { description: "The table's id." })
  id!: string;

  @Field(() => ID, { nullable: true, description: "Act for this guest: the caller's own, or as a host any." })
  guestId?: string | null;

  @Field(() => ID, { nullable: true, description: "Act for this player, as a host. They are notified." })
  playerId?: string | null;
}
