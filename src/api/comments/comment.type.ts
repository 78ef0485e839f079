import { Field, ID, ObjectType } from "type-graphql";
import type { Comment } from "../../domain/comments/comment-reads.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { LongText } from "../../graphql/decorators.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@ObjectType("Comment", { implements: NodeInterface, description: "A message on a session." })
export class CommentType implements OnlyFieldsOf<Comment, CommentType> {
  @Field(() => ID, { description: "The comment's id." })
  id!: number;

  @LongText()
  @Field(() => String, { description: "Plain text." })
  text!: string;

  @Field(() => DateTime, { description: "When it was posted." })
  createdAt!: Date;

  @Field(() => DateTime, { nullable: true, description: "When its text last changed; null if it never has." })
  editedAt!: Date | null;
}

export const CommentConnection = connectionOf("Comment", CommentType);
