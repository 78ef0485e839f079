import { Arg, Args, Ctx, Extensions, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { pageOfScenarios } from "../../domain/arcade/arcade.loaders.ts";
import type { Engine } from "../../domain/arcade/built-in-games.ts";
import { canDeleteScenario, visibleSource, type Scenario } from "../../domain/arcade/scenario-reads.ts";
import { createScenario, deleteScenario } from "../../domain/arcade/scenarios.ts";
import type { Page } from "../../domain/core/pages.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { IdArg, TextArg } from "../../graphql/decorators.ts";
import { PlayerType } from "../players/player.type.ts";
import { EngineEnum } from "./engine.type.ts";
import { ScenarioConnection, ScenarioType } from "./scenario.type.ts";

@Resolver(() => ScenarioType)
export class ScenarioResolver {
  @Query(() => ScenarioConnection, { description: "A game's scenarios: the built-in one, then uploads, oldest first." })
  scenarios(
    @Ctx("scope") scope: Scope,
    @Arg("engine", () => EngineEnum, { description: "Whose scenarios." }) engine: Engine,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Scenario>> {
    return pageOfScenarios(scope, engine, args);
  }

  @Extensions({ weight: 20_000 })
  @Mutation(() => ScenarioType, {
    description: "Uploads a maze or a world for anyone to play. Costs 20,000. An error in it has `extensions.line`.",
  })
  createScenario(
    @Ctx("scope") scope: Scope,
    @Arg("engine", () => EngineEnum, { description: "The game that plays it." }) engine: Engine,
    @TextArg("name", "What to call it, up to 100 characters.") name: string,
    @TextArg("source", "The file's text, up to 100,000 characters.") source: string,
  ): Promise<Scenario> {
    return createScenario(scope, engine, { name, source });
  }

  @Mutation(() => ID, {
    description: "Deletes an upload and returns its id. Its matches go on. For its author, or an admin.",
  })
  deleteScenario(@Ctx("scope") scope: Scope, @IdArg("The scenario's id.") id: string): Promise<number> {
    return deleteScenario(scope, id);
  }

  @FieldResolver(() => PlayerType, { nullable: true, description: "Who uploaded it." })
  author(@Ctx("scope") scope: Scope, @Root() scenario: Scenario): Promise<Player | null> {
    return playerById(scope, scenario.authorId);
  }

  @Extensions({ weight: 500 })
  @FieldResolver(() => String, { nullable: true, description: "Its text, for its author alone. Costs 500." })
  source(@Ctx("scope") scope: Scope, @Root() scenario: Scenario): Promise<string | null> {
    return visibleSource(scope, scenario);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller may delete it." })
  viewerCanDelete(@Ctx("scope") scope: Scope, @Root() scenario: Scenario): boolean {
    return canDeleteScenario(actorOf(scope), scenario);
  }
}
