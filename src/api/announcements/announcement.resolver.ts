import {
  Arg,
  Args,
  Ctx,
  Extensions,
  FieldResolver,
  ID,
  Mutation,
  Query,
  Resolver,
  Root,
  type ClassType,
} from "type-graphql";
import {
  announcementsOf,
  findAnnouncement,
  listAnnouncements,
  viewerCanManageAnnouncement,
  type Announcement,
} from "../../domain/announcements/announcement-reads.ts";
import type { Addressee } from "../../domain/announcements/announcements.sql.ts";
import {
  deleteAnnouncement,
  postAnnouncement,
  reachOf,
  updateAnnouncement,
} from "../../domain/announcements/announcements.ts";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { visibleSeries, type Series } from "../../domain/series/series-reads.ts";
import { visibleSession } from "../../domain/sessions/session-access.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { PlayerType } from "../players/player.type.ts";
import { SeriesType } from "../series/series.type.ts";
import { SessionType } from "../sessions/session.type.ts";
import { AnnouncementsArgs, PostAnnouncementInput, UpdateAnnouncementInput } from "./announcement.input.ts";
import { AnnouncementConnection, AnnouncementType, AudienceType } from "./announcement.type.ts";

const ID_OF_ANNOUNCEMENT = "The announcement's id.";

@Resolver(() => AnnouncementType)
export class AnnouncementResolver {
  @Query(() => AnnouncementConnection, {
    description: "Those for the club, and for the caller's sessions and series, the latest first.",
  })
  announcements(
    @Ctx("scope") scope: Scope,
    @Args(() => AnnouncementsArgs) args: AnnouncementsArgs,
  ): Promise<Page<Announcement>> {
    return listAnnouncements(scope, args);
  }

  @Query(() => AnnouncementType, { nullable: true, description: "One announcement." })
  announcement(@Ctx("scope") scope: Scope, @IdArg(ID_OF_ANNOUNCEMENT) id: string): Promise<Announcement | null> {
    return findAnnouncement(scope, id);
  }

  @Extensions({ weight: 5000 })
  @Query(() => AudienceType, {
    description: "Whom `postAnnouncement` would reach, for those who may post it. Costs 5,000.",
  })
  audience(
    @Ctx("scope") scope: Scope,
    @Arg("sessionId", () => ID, { nullable: true, description: "As when posting." }) sessionId?: string | null,
    @Arg("seriesId", () => ID, { nullable: true, description: "As when posting." }) seriesId?: string | null,
  ): Promise<AudienceType> {
    return reachOf(scope, { sessionId, seriesId });
  }

  @Extensions({ weight: 5000 })
  @Mutation(() => AnnouncementType, {
    description: "Writes to the club, for admins, or to a session's or a series' people, for its hosts. Costs 5,000.",
  })
  postAnnouncement(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => PostAnnouncementInput, { description: "The announcement." }) input: PostAnnouncementInput,
  ): Promise<Announcement> {
    return postAnnouncement(scope, input);
  }

  @Mutation(() => AnnouncementType, { description: "Changes an announcement, and never sends it again." })
  updateAnnouncement(
    @Ctx("scope") scope: Scope,
    @IdArg(ID_OF_ANNOUNCEMENT) id: string,
    @Arg("input", () => UpdateAnnouncementInput, { description: "What to change." }) input: UpdateAnnouncementInput,
  ): Promise<Announcement> {
    return updateAnnouncement(scope, id, input);
  }

  @Mutation(() => ID, {
    description: "Deletes an announcement with its notifications and unsent mail, and returns its id.",
  })
  deleteAnnouncement(@Ctx("scope") scope: Scope, @IdArg(ID_OF_ANNOUNCEMENT) id: string): Promise<number> {
    return deleteAnnouncement(scope, id);
  }

  @FieldResolver(() => PlayerType, {
    nullable: true,
    description: "Who posted it; null once their account is deleted.",
  })
  author(@Ctx("scope") scope: Scope, @Root() { authorId }: Announcement): Promise<Player | null> {
    return playerById(scope, authorId);
  }

  @FieldResolver(() => SessionType, { nullable: true, description: "The session whose people it is for." })
  session(@Ctx("scope") scope: Scope, @Root() { sessionId }: Announcement): Promise<Session | null> {
    return visibleSession(scope, sessionId);
  }

  @FieldResolver(() => SeriesType, {
    nullable: true,
    description: "The series whose people it is for. With neither, it is for the whole club.",
  })
  series(@Ctx("scope") scope: Scope, @Root() { seriesId }: Announcement): Promise<Series | null> | null {
    return seriesId === null ? null : visibleSeries(scope, seriesId);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller may change or delete it." })
  viewerCanManage(@Ctx("scope") scope: Scope, @Root() announcement: Announcement): Promise<boolean> {
    return viewerCanManageAnnouncement(scope, announcement);
  }
}

function announcementsIn(parentClass: ClassType, column: keyof Addressee): ClassType {
  @Resolver(() => parentClass)
  class AnnouncementsOfResolver {
    @FieldResolver(() => AnnouncementConnection, {
      description: "What its hosts have written to its people, the latest first.",
    })
    announcements(
      @Ctx("scope") scope: Scope,
      @Root() { id }: { id: number },
      @Args(() => ConnectionArgs) args: ConnectionArgs,
    ): Promise<Page<Announcement>> {
      return announcementsOf(scope, column, id, args);
    }
  }
  return AnnouncementsOfResolver;
}

export const SessionAnnouncementsResolver = announcementsIn(SessionType, "sessionId");

export const SeriesAnnouncementsResolver = announcementsIn(SeriesType, "seriesId");
