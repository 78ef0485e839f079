import { Arg, Args, Ctx, Extensions, FieldResolver, ID, Int, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import type { Rule } from "../../domain/series/recurrence.ts";
import { type RegularAnswer, regularAnswersOf } from "../../domain/series/regular-answers.ts";
import { viewerCanJoin } from "../../domain/series/regulars.ts";
import { nextSlots, ruleOf } from "../../domain/series/series-dates.ts";
import {
  descriptionOf,
  listDates,
  listRegulars,
  type Series,
  seriesOfSession,
  viewerSeriesStatus,
  visibleSeries,
} from "../../domain/series/series-reads.ts";
import { canManage, type Session, visibleInviteCode } from "../../domain/sessions/session-facts.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { LongText, Secret } from "../../graphql/decorators.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { PlayerConnection, PlayerType } from "../players/player.type.ts";
import { InviteCodeArg } from "../sessions/session-args.ts";
import { SessionConnection, SessionType } from "../sessions/session.type.ts";
import { SeriesSessionsArgs } from "./series.input.ts";
import { RegularAnswerType, RepeatType, SeriesType } from "./series.type.ts";

@Resolver(() => SeriesType)
export class SeriesFieldsResolver {
  @LongText()
  @FieldResolver(() => String, {
    nullable: true,
    description:
      "The description that its new dates get. Of a private series, only its hosts, regulars and invited see it.",
  })
  description(
    @Ctx("scope") scope: Scope,
    @Root() series: Series,
    @InviteCodeArg() inviteCode?: string | null,
  ): Promise<string | null> {
    return descriptionOf(scope, series, inviteCode);
  }

  @FieldResolver(() => ID, { description: "The series' id, which its sessions have as `seriesId`." })
  id(@Root() series: Series): string {
    return series.publicId;
  }

  @FieldResolver(() => RepeatType, {
    nullable: true,
    description: "Null for an older series whose dates show no rule.",
  })
  repeat(@Root() series: Series): Rule | null {
    return ruleOf(series);
  }

  @FieldResolver(() => PlayerType, { nullable: true, description: "Who owns its new dates." })
  owner(@Ctx("scope") scope: Scope, @Root() series: Series): Promise<Player | null> {
    return playerById(scope, series.ownerId);
  }

  @FieldResolver(() => SessionConnection, { description: "Its dates that the caller can see." })
  sessions(
    @Ctx("scope") scope: Scope,
    @Root() series: Series,
    @Args(() => SeriesSessionsArgs) args: SeriesSessionsArgs,
  ): Promise<Page<Session>> {
    return listDates(scope, series, args);
  }

  @FieldResolver(() => PlayerConnection, {
    description:
      "Those who are seated in each new date, the first to join first. A private series shows them only to its hosts and regulars.",
  })
  regulars(
    @Ctx("scope") scope: Scope,
    @Root() series: Series,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Player>> {
    return listRegulars(scope, series, args);
  }

  @Extensions({ weight: 2000 })
  @FieldResolver(() => [DateTime], {
    description: "The starts that `extendSeries` would add; empty if it has no rule. Costs 2,000.",
  })
  nextStarts(
    @Ctx("scope") scope: Scope,
    @Root() series: Series,
    @Arg("count", () => Int, { description: "How many, up to 104." }) count: number,
  ): Date[] {
    return ruleOf(series) ? nextSlots(series, { count }, scope.clock()).map(({ startsAt }) => startsAt) : [];
  }

  @Secret()
  @FieldResolver(() => String, {
    nullable: true,
    description:
      "Opens the dates of a private series, wherever a session's code is taken, except those that are private by themselves or were handed on. Shown to its hosts and to admins.",
  })
  inviteCode(@Ctx("scope") scope: Scope, @Root() series: Series): string | null {
    return visibleInviteCode(actorOf(scope), series);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether `series` finds it for the caller, which sight of one private date does not ensure.",
  })
  async viewerCanOpen(
    @Ctx("scope") scope: Scope,
    @Root() series: Series,
    @InviteCodeArg() inviteCode?: string | null,
  ): Promise<boolean> {
    return (await visibleSeries(scope, series.id, inviteCode)) !== null;
  }

  @FieldResolver(() => Boolean, { description: "Whether `joinSeries` would let the caller in." })
  viewerCanJoin(
    @Ctx("scope") scope: Scope,
    @Root() series: Series,
    @InviteCodeArg() inviteCode?: string | null,
  ): Promise<boolean> {
    return viewerCanJoin(scope, series, inviteCode);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller is a regular." })
  async viewerIsRegular(@Ctx("scope") scope: Scope, @Root() series: Series): Promise<boolean> {
    return (await viewerSeriesStatus(scope, series)) === "REGULAR";
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller was removed with `andLater`, and so cannot join." })
  async viewerWasRemoved(@Ctx("scope") scope: Scope, @Root() series: Series): Promise<boolean> {
    return (await viewerSeriesStatus(scope, series)) === "REMOVED";
  }

  @FieldResolver(() => Boolean, {
    description: "Whether the caller owns it, was made its co-host with `andLater`, or is an admin.",
  })
  viewerCanManage(@Ctx("scope") scope: Scope, @Root() series: Series): boolean {
    return canManage(actorOf(scope), series);
  }
}

@Resolver(() => SessionType)
export class SessionSeriesResolver {
  @FieldResolver(() => SeriesType, { nullable: true, description: "The series that it is a date of." })
  series(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Series | null> | null {
    return seriesOfSession(scope, session);
  }

  @FieldResolver(() => [RegularAnswerType], {
    description: "Where each regular of its series stands, for a caller who may see the regulars.",
  })
  regularAnswers(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<RegularAnswer[]> {
    return regularAnswersOf(scope, session);
  }
}

@Resolver(() => RegularAnswerType)
export class RegularAnswerResolver {
  @FieldResolver(() => PlayerType, { description: "The regular." })
  player(@Ctx("scope") scope: Scope, @Root() { playerId }: RegularAnswer): Promise<Player | null> {
    return playerById(scope, playerId);
  }
}
