import { Field, ID, ObjectType } from "type-graphql";
import type { Guest } from "../../domain/sessions/guests.ts";
import type { Reply } from "../../domain/sessions/replies.ts";
import { enumType } from "../../graphql/enum-type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";

export const ReplyEnum = enumType<Reply>("Reply", "An answer from someone who holds no seat.", {
  MAYBE: "They may come, and are told of changes and comments.",
  CANNOT_COME: "They will not come.",
});

@ObjectType("Guest", { description: "Someone with no account who has a seat, beside the member who brings them." })
export class GuestType implements OnlyFieldsOf<Guest, GuestType> {
  @Field(() => ID, { description: "The guest's id." })
  id!: number;

  @Field(() => String, { description: "What their member calls them." })
  name!: string;
}
