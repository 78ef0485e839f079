import { Arg, Args, Ctx, Extensions, ID, Int, Mutation, Query, Resolver } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { changePlaysLoggedBy, disownPlay, reclaimPlay } from "../../domain/plays/disowning.ts";
import { findPlay, listPlays, type Play } from "../../domain/plays/play-reads.ts";
import { ownPlaysCsv } from "../../domain/plays/plays-csv.ts";
import { confirmPlay, deletePlay, editPlay, logPlay } from "../../domain/plays/plays.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { EditPlayInput, PlayInput, PlaysArgs } from "./play.input.ts";
import { PlayConnection, PlayType } from "./play.type.ts";

const PLAY_ID = "The play's id.";
const LOGGER_ID = "The id of the member who logged them.";

@Resolver()
export class PlayResolver {
  @Query(() => PlayType, { nullable: true, description: "One play." })
  play(@Ctx("scope") scope: Scope, @IdArg(PLAY_ID) id: string): Promise<Play | null> {
    return findPlay(scope, id);
  }

  @Query(() => PlayConnection, { description: "The plays that the caller can see." })
  plays(@Ctx("scope") scope: Scope, @Args(() => PlaysArgs) args: PlaysArgs): Promise<Page<Play>> {
    return listPlays(scope, args);
  }

  @Extensions({ weight: 60_000 })
  @Query(() => String, {
    description: "The plays that the caller is in or has logged, as CSV with a row a result. Costs 60,000.",
  })
  myPlaysCsv(@Ctx("scope") scope: Scope): Promise<string> {
    return ownPlaysCsv(scope);
  }

  @Extensions({ weight: 2000 })
  @Mutation(() => PlayType, { description: "Records a play, and tells the other members in it. Costs 2,000." })
  logPlay(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => PlayInput, { description: "The play." }) input: PlayInput,
  ): Promise<Play> {
    return logPlay(scope, input);
  }

  @Extensions({ weight: 2000 })
  @Mutation(() => PlayType, {
    description:
      "Corrects a play, for its logger or an admin. A change of its game, time, session or results undoes its confirmation. Costs 2,000.",
  })
  editPlay(
    @Ctx("scope") scope: Scope,
    @IdArg(PLAY_ID) id: string,
    @Arg("input", () => EditPlayInput, { description: "What to change." }) input: EditPlayInput,
  ): Promise<Play> {
    return editPlay(scope, id, input);
  }

  @Extensions({ weight: 2000 })
  @Mutation(() => PlayType, {
    description: "Does what `editPlay` does, but always replaces the game and the results. Costs 2,000.",
  })
  updatePlay(
    @Ctx("scope") scope: Scope,
    @IdArg(PLAY_ID) id: string,
    @Arg("input", () => PlayInput, { description: "The play as it should be." }) input: PlayInput,
  ): Promise<Play> {
    return editPlay(scope, id, input);
  }

  @Mutation(() => ID, {
    description: "Deletes a play and returns its id, for its logger or an admin. A quest's reward stays.",
  })
  deletePlay(@Ctx("scope") scope: Scope, @IdArg(PLAY_ID) id: string): Promise<number> {
    return deletePlay(scope, id);
  }

  @Mutation(() => PlayType, {
    description: "Agrees to a play's results. For a member in it who is neither its logger nor a bot.",
  })
  confirmPlay(@Ctx("scope") scope: Scope, @IdArg(PLAY_ID) id: string): Promise<Play> {
    return confirmPlay(scope, id);
  }

  @Mutation(() => PlayType, {
    nullable: true,
    description:
      "The caller was not there: their result loses its name, and the play its confirmation. Its logger is told, and cannot name them again. Null if it is then hidden.",
  })
  disownPlay(@Ctx("scope") scope: Scope, @IdArg(PLAY_ID) id: string): Promise<Play | null> {
    return disownPlay(scope, id);
  }

  @Mutation(() => PlayType, {
    nullable: true,
    description:
      "Undoes the caller's disowning. Their result gets its name back, unless an edit has changed it since. Null if the play stays hidden.",
  })
  reclaimPlay(@Ctx("scope") scope: Scope, @IdArg(PLAY_ID) id: string): Promise<Play | null> {
    return reclaimPlay(scope, id);
  }

  @Extensions({ weight: 60_000 })
  @Mutation(() => Int, {
    description:
      "Disowns every play that a member has logged with the caller in it, and gives their number. Those beyond the first 100 follow in the background. Costs 60,000.",
  })
  disownPlaysLoggedBy(@Ctx("scope") scope: Scope, @IdArg(LOGGER_ID, "playerId") playerId: string): Promise<number> {
    return changePlaysLoggedBy(scope, "disown", playerId);
  }

  @Extensions({ weight: 60_000 })
  @Mutation(() => Int, {
    description:
      "Undoes the caller's disownings of a member's plays in the same way, and gives their number. Costs 60,000.",
  })
  reclaimPlaysLoggedBy(@Ctx("scope") scope: Scope, @IdArg(LOGGER_ID, "playerId") playerId: string): Promise<number> {
    return changePlaysLoggedBy(scope, "reclaim", playerId);
  }
}
