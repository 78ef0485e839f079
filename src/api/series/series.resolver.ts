import { Arg, Ctx, Extensions, ID, Int, Mutation, Query, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import {
  previewReschedule,
  previewSeriesChange,
  rescheduleSeries,
  updateSeries,
  type DateChange,
} from "../../domain/series/change-series.ts";
import { joinSeries, leaveSeries, setRegular } from "../../domain/series/regulars.ts";
import { MAX_OCCURRENCES, startsOfNewSeries } from "../../domain/series/series-dates.ts";
import { findSeries, type Series } from "../../domain/series/series-reads.ts";
import {
  createSeries,
  deleteSeries,
  extendSeries,
  MAX_DATES,
  resetSeriesInviteCode,
} from "../../domain/series/series.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { FlagArg, IdArg } from "../../graphql/decorators.ts";
import { DateTime, TimeZone } from "../../graphql/scalars.ts";
import { InviteCodeArg } from "../sessions/session-args.ts";
import { CreateSessionInput, UpdateSessionInput } from "../sessions/session.input.ts";
import { SessionType } from "../sessions/session.type.ts";
import { RepeatInput } from "./series.input.ts";
import { DateChangeType, SeriesType } from "./series.type.ts";

const SERIES_COST = { weight: 25_000, listSize: MAX_OCCURRENCES };
const REGULAR_COST = { weight: 5000 };
const PREVIEW_COST = { weight: 2000 };
const FROM = "The first occurrence to touch. Earlier ones stay, and so do those that the caller does not manage.";

@Resolver()
export class SeriesResolver {
  @Query(() => SeriesType, { nullable: true, description: "One series, if the caller can see a date of it." })
  series(
    @Ctx("scope") scope: Scope,
    @IdArg("The series' id.") id: string,
    @InviteCodeArg() inviteCode?: string | null,
  ): Promise<Series | null> {
    return findSeries(scope, id, inviteCode);
  }

  @Extensions(PREVIEW_COST)
  @Query(() => [DateTime], { description: "The starts that `createSeries` would give. Costs 2,000." })
  previewSeries(
    @Ctx("scope") scope: Scope,
    @Arg("startsAt", () => DateTime, { description: "The first start." }) startsAt: Date,
    @Arg("timeZone", () => TimeZone, { description: "The zone in which the rule is judged." }) timeZone: string,
    @Arg("repeat", () => RepeatInput, { description: "How it repeats." }) repeat: RepeatInput,
  ): Date[] {
    return startsOfNewSeries({ startsAt, timeZone }, repeat, scope.clock());
  }

  @Extensions(PREVIEW_COST)
  @Query(() => [DateTime], { description: "The starts that `rescheduleSeries` would give. Costs 2,000." })
  previewReschedule(
    @Ctx("scope") scope: Scope,
    @IdArg(FROM, "fromSessionId") fromSessionId: string,
    @Arg("startsAt", () => DateTime, { description: "That occurrence's new start." }) startsAt: Date,
  ): Promise<Date[]> {
    return previewReschedule(scope, fromSessionId, startsAt);
  }

  @Extensions({ ...PREVIEW_COST, listSize: MAX_DATES })
  @Query(() => [DateChangeType], {
    description: "Each date that `updateSeries` would change, with its new start. Costs 2,000.",
  })
  previewSeriesChange(
    @Ctx("scope") scope: Scope,
    @IdArg(FROM, "fromSessionId") fromSessionId: string,
    @FlagArg("byRule", "Preview `rescheduleSeries` instead.") byRule: boolean,
    @Arg("startsAt", () => DateTime, { nullable: true, description: "That occurrence's new start, if it moves." })
    startsAt?: Date | null,
  ): Promise<DateChange[]> {
    return previewSeriesChange(scope, fromSessionId, { startsAt, byRule });
  }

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
    description:
      "Changes an occurrence and all later ones, or none of them, and the pattern for new ones. Costs 25,000.",
  })
  updateSeries(
    @Ctx("scope") scope: Scope,
    @IdArg(FROM, "fromSessionId") fromSessionId: string,
    @Arg("input", () => UpdateSessionInput, {
      description:
        "What to change. `startsAt` is for this occurrence, and the later ones move as far on the clock; in a monthly series, as many months and to the same day. To lay them out afresh, use `rescheduleSeries`.",
    })
    input: UpdateSessionInput,
  ): Promise<Session[]> {
    return updateSeries(scope, fromSessionId, input);
  }

  @Extensions(SERIES_COST)
  @Mutation(() => [SessionType], {
    description:
      "Lays an occurrence and the later ones out afresh by the series' rule. They keep their ids, seats and comments, and a deleted date stays a gap. Costs 25,000.",
  })
  rescheduleSeries(
    @Ctx("scope") scope: Scope,
    @IdArg(FROM, "fromSessionId") fromSessionId: string,
    @Arg("startsAt", () => DateTime, { description: "That occurrence's new start." }) startsAt: Date,
    @Arg("input", () => UpdateSessionInput, {
      nullable: true,
      description: "Other changes to the same occurrences, without `startsAt`.",
    })
    input?: UpdateSessionInput | null,
  ): Promise<Session[]> {
    return rescheduleSeries(scope, fromSessionId, startsAt, input);
  }

  @Extensions(SERIES_COST)
  @Mutation(() => [SessionType], {
    description:
      "Adds dates by the series' rule, from its pattern, and seats the regulars. Returns the new ones. For its hosts or an admin. Costs 25,000.",
  })
  extendSeries(
    @Ctx("scope") scope: Scope,
    @IdArg("The series' id.") id: string,
    @Arg("count", () => Int, { description: "How many dates to add, up to 104." }) count: number,
  ): Promise<Session[]> {
    return extendSeries(scope, id, { count });
  }

  @Extensions(REGULAR_COST)
  @Mutation(() => SeriesType, {
    description:
      "Makes the caller a regular: seated in each coming date, or queued where it is full. It is safe to send twice. Costs 5,000.",
  })
  joinSeries(
    @Ctx("scope") scope: Scope,
    @IdArg("The series' id.") id: string,
    @InviteCodeArg() inviteCode?: string | null,
  ): Promise<Series> {
    return joinSeries(scope, id, inviteCode);
  }

  @Extensions(REGULAR_COST)
  @Mutation(() => SeriesType, {
    nullable: true,
    description:
      "Ends the caller's being a regular, and frees their seats in dates that have not begun. Null if that hides the series from them. Costs 5,000.",
  })
  leaveSeries(@Ctx("scope") scope: Scope, @IdArg("The series' id.") id: string): Promise<Series | null> {
    return leaveSeries(scope, id);
  }

  @Extensions(REGULAR_COST)
  @Mutation(() => SeriesType, {
    description:
      "Joins or leaves a series for another player, even one who was removed from it. For its hosts or an admin. Costs 5,000.",
  })
  setRegular(
    @Ctx("scope") scope: Scope,
    @IdArg("The series' id.", "seriesId") seriesId: string,
    @IdArg("The player's id.", "playerId") playerId: string,
    @Arg("isRegular", () => Boolean, { description: "Whether they are to be a regular." }) isRegular: boolean,
  ): Promise<Series> {
    return setRegular(scope, seriesId, playerId, isRegular);
  }

  @Extensions(REGULAR_COST)
  @Mutation(() => SeriesType, {
    description:
      "Replaces a private series' invite code. Each date keeps its own. For its hosts or an admin. Costs 5,000.",
  })
  resetSeriesInviteCode(@Ctx("scope") scope: Scope, @IdArg("The series' id.") id: string): Promise<Series> {
    return resetSeriesInviteCode(scope, id);
  }

  @Extensions(SERIES_COST)
  @Mutation(() => [ID], {
    description: "Deletes an occurrence and all later ones, and returns their ids. Costs 25,000.",
  })
  deleteSeries(@Ctx("scope") scope: Scope, @IdArg(FROM, "fromSessionId") fromSessionId: string): Promise<number[]> {
    return deleteSeries(scope, fromSessionId);
  }
}
