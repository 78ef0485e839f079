import { Field, ID, Int, ObjectType } from "type-graphql";
import type { Table } from "../../domain/tables/table-facts.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";

@ObjectType("Table", {
  implements: NodeInterface,
  description: "One game within a session. Its players are a part of the session's.",
})
export class TableType implements OnlyFieldsOf<Table, TableType> {
  @Field(() => ID, { description: "The table's id." })
  id!: number;

  @Field(() => String, { nullable: true, description: "A heading, if it has one. `displayName` always has a value." })
  title!: string | null;

  @Field(() => String, { nullable: true, description: "What its players should know, as plain text." })
  note!: string | null;

  @Field(() => Int, { description: "How many seats it has." })
  capacity!: number;

  @Field(() => Int, { description: "How many seats are taken, by players and guests." })
  playerCount!: number;
}
