import { ObjectType } from "type-graphql";

@ObjectType("Suggestion", { description: "A game that those seated in a session could play." })
export class SuggestionType {}
