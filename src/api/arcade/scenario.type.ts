import { Field, ID, ObjectType } from "type-graphql";
import type { Scenario } from "../../domain/arcade/scenario-reads.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { EngineEnum } from "./engine.type.ts";

@ObjectType("Scenario", { implements: NodeInterface, description: "A maze or an adventure world that can be played." })
export class ScenarioType implements OnlyFieldsOf<Scenario, ScenarioType> {
  @Field(() => ID, { description: "The scenario's id." })
  id!: number;

  @Field(() => EngineEnum, { description: "The game that plays it." })
  engine!: string;

  @Field(() => String, { description: "What it is called." })
  name!: string;

  @Field(() => Boolean, { description: "Whether it ships with the server. Only such a one counts for a quest." })
  isBuiltIn!: boolean;
}

export const ScenarioConnection = connectionOf("Scenario", ScenarioType);
