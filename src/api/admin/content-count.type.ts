import { Field, Int, ObjectType } from "type-graphql";
import type { ContentCount } from "../../domain/admin/content-counts.ts";

@ObjectType("ContentCount", { description: "How many things of one kind an account has put up." })
export class ContentCountType implements ContentCount {
  @Field(() => String, { description: "Their name in the plural, such as `comments`." })
  what!: string;

  @Field(() => Int, { description: "At least 1." })
  count!: number;
}
