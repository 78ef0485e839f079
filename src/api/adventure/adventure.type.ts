import { Field, ObjectType } from "type-graphql";
import type { AdventureView } from "../../engines/adventure/adventure.ts";
import { LongText } from "../../graphql/decorators.ts";

@ObjectType({ description: "Something that the adventurer can do now." })
class AdventureChoice {
  @Field(() => String, { description: "Pass it to `chooseInAdventure` as `choiceKey`." })
  key!: string;

  @Field(() => String, { description: "The choice in words." })
  label!: string;
}

@ObjectType("AdventureView", { description: "Where an adventure stands." })
export class AdventureViewType implements AdventureView {
  @Field(() => String, { description: "The name that the player chose." })
  characterName!: string;

  @Field(() => String, { description: "The name of the place where they are." })
  place!: string;

  @LongText()
  @Field(() => String, { description: "What is to be seen there." })
  description!: string;

  @LongText()
  @Field(() => String, { nullable: true, description: "What came of the last choice." })
  message!: string | null;

  @Field(() => [String], { description: "The names of what they carry, four at most." })
  bag!: string[];

  @Field(() => [AdventureChoice], { description: "What they can do; nothing, once they have won." })
  choices!: AdventureChoice[];
}
