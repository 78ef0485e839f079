import { Arg, Ctx, Extensions, ID, Mutation, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import { createSeries, deleteSeries, MAX_OCCURRENCES, updateSeries } from "../../domain/sessions/series.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { IdArg } from "../core/decorators.ts";
import { RepeatInput } from "./series.input.ts";
import { CreateSessionInput, UpdateSessionInput } from "./session.input.ts";
import { SessionType } from "./session.type.ts";

const SERIES_COST = { weight: 25_000, listSize: MAX_OCCURRENCES };
const FROM = "The first occurrence to touch. Earlier ones stay, and so do those that the caller does not manage.";

@Resolver()
export class SeriesResolver {
  @Extensions(SERIES_COST)
  @Mutation(() => [SessionType], { description: "Opens a run of sessions, each with seats of its own. Costs 25,000." })
  createSeries(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => CreateSessionInput, { description: "The first session, and the pattern for the rest." })
    input: CreateSessionInput,
    @Arg("repeat", () => RepeatInput, { description: "How it repeats." }) repeat: RepeatInput,
  ): Promise<Session[]> {
    return createSeries(scope, input, repeat);
  }

  @Extensions(SERIES_COST)
  @Mutation(() => [SessionType], {
    description: "Changes an occurrence and all later ones, or none of them. Costs 25,000.",
  })
  updateSeries(
    @Ctx("scope") scope: Scope,
    @IdArg(FROM, "fromSessionId") fromSessionId: string,
    @Arg("input", () => UpdateSessionInput, {
      description:
        "What to change. `startsAt` is for this occurrence, and the later ones move as far on the clock; in a monthly series, as many months and to the same day.",
    })
    input: UpdateSessionInput,
  ): Promise<Session[]> {
    return updateSeries(scope, fromSessionId, input);
  }

  @Extensions(SERIES_COST)
  @Mutation(() => [ID], {
    description: "Deletes an occurrence and all later ones, and returns their ids. Costs 25,000.",
  })
  deleteSeries(@Ctx("scope") scope: Scope, @IdArg(FROM, "fromSessionId") fromSessionId: string): Promise<number[]> {
    return deleteSeries(scope, fromSessionId);
  }
}
