import { Arg, Args, Authorized, Ctx, FieldResolver, Mutation, Query, Resolver, Root } from "type-graphql";
import type { Node } from "../../domain/core/nodes.ts";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { pictureByReportId, pictureUrl } from "../../domain/pictures/picture-reads.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { listReports, reporterOfReport, subjectOfReport, type Report } from "../../domain/reports/report-reads.ts";
import { fileReport, resolveReport } from "../../domain/reports/reports.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import type { Context } from "../../graphql/context.ts";
import { IdArg, OptionalTextArg, TextArg } from "../../graphql/decorators.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { ReportConnection, ReportType } from "./report.type.ts";

@Resolver(() => ReportType)
export class ReportResolver {
  @Authorized("ADMIN")
  @Query(() => ReportConnection, { description: "Admin. What members have reported, the latest first." })
  reports(
    @Ctx("scope") scope: Scope,
    @Arg("isResolved", () => Boolean, { nullable: true, description: "All, when omitted." })
    isResolved: boolean | null | undefined,
    @Args(() => ConnectionArgs) page: ConnectionArgs,
  ): Promise<Page<Report>> {
    return listReports(scope, { ...page, isResolved });
  }

  @Mutation(() => Boolean, {
    description: "Tells the admins of something, and keeps its text and picture as they are now. Always true.",
  })
  report(
    @Ctx("scope") scope: Scope,
    @IdArg(
      "A player, session, series, comment, announcement, poll, play, quest or game. For a picture, give what it is of.",
      "nodeId",
    )
    nodeId: string,
    @TextArg("reason", "What is wrong, in up to 2,000 characters.") reason: string,
  ): Promise<boolean> {
    return fileReport(scope, nodeId, { reason });
  }

  @Authorized("ADMIN")
  @Mutation(() => ReportType, { description: "Admin. Marks a report as dealt with. No one is told." })
  resolveReport(
    @Ctx("scope") scope: Scope,
    @IdArg("The report's id.") id: string,
    @OptionalTextArg("resolution", "What was done, in up to 2,000 characters.") resolution?: string | null,
  ): Promise<Report> {
    return resolveReport(scope, id, { resolution });
  }

  @FieldResolver(() => PlayerType, {
    nullable: true,
    description: "Null for the admin whom it is about, and once the account is deleted.",
  })
  reporter(@Ctx("scope") scope: Scope, @Root() report: Report): Promise<Player | null> {
    return reporterOfReport(scope, report);
  }

  @FieldResolver(() => PlayerType, { nullable: true, description: "Who put the subject up." })
  reported(@Ctx("scope") scope: Scope, @Root() report: Report): Promise<Player | null> {
    return playerById(scope, report.reportedId);
  }

  @FieldResolver(() => NodeInterface, {
    nullable: true,
    description: "The thing as it is now, or null once it is gone.",
  })
  subject(@Ctx("scope") scope: Scope, @Root() report: Report): Promise<Node | null> {
    return subjectOfReport(scope, report);
  }

  @FieldResolver(() => String, { nullable: true, description: "A copy of the subject's picture when it was reported." })
  async pictureUrl(@Ctx() { scope, client }: Context, @Root() report: Report): Promise<string | null> {
    const picture = await pictureByReportId(scope, report.id);
    return picture && pictureUrl(scope, client.origin, picture, "MEDIUM");
  }
}
