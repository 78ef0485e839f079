import { Arg, Args, Ctx, FieldResolver, ID, Int, Mutation, Query, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import {
  listNotifications,
  markNotificationsRead,
  watchNotifications,
  type Notification,
} from "../../domain/notifications/notifications.ts";
import { notificationLink, notificationText, subjectIdOf } from "../../domain/notifications/wording.ts";
import { visiblePlay, type Play } from "../../domain/plays/play-reads.ts";
import { visiblePoll, type Poll } from "../../domain/polls/poll-reads.ts";
import { pollById } from "../../domain/polls/polls.loaders.ts";
import type { Quest } from "../../domain/quests/quest-reads.ts";
import { questById } from "../../domain/quests/quests.loaders.ts";
import { visibleSession } from "../../domain/sessions/session-access.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { OwnAccount } from "../../graphql/guard.ts";
import { WatchSubscription } from "../../graphql/watch-subscription.ts";
import { PlayType } from "../plays/play.type.ts";
import { PollType } from "../polls/poll.type.ts";
import { QuestType } from "../quests/quest.type.ts";
import { SessionType } from "../sessions/session.type.ts";
import { NotificationConnection, NotificationType } from "./notification.type.ts";

@Resolver(() => NotificationType)
export class NotificationResolver {
  @OwnAccount()
  @Query(() => NotificationConnection, { description: "The caller's notifications, the latest first." })
  notifications(
    @Ctx("scope") scope: Scope,
    @Arg("unreadOnly", () => Boolean, { defaultValue: false, description: "Leave out those that are read." })
    unreadOnly: boolean,
    @Args(() => ConnectionArgs) page: ConnectionArgs,
  ): Promise<Page<Notification>> {
    return listNotifications(scope, { ...page, unreadOnly });
  }

  @OwnAccount()
  @Mutation(() => Int, { description: "Marks notifications as read, and returns the number that remain unread." })
  markNotificationsRead(
    @Ctx("scope") scope: Scope,
    @Arg("ids", () => [ID], { nullable: true, description: "Up to 1,000. Omit it to mark them all." })
    ids?: string[] | null,
  ): Promise<number> {
    return markNotificationsRead(scope, { ids });
  }

  @OwnAccount()
  @WatchSubscription(NotificationType, {
    description: "Each new notification of the caller's.",
    watch: watchNotifications,
  })
  notificationAdded(@Root() notification: Notification): Notification {
    return notification;
  }

  @FieldResolver(() => String, {
    description: "Where it leads in the web app. That is `/notifications` once its subject is gone or hidden.",
  })
  async path(@Ctx("scope") scope: Scope, @Root() notification: Notification): Promise<string> {
    return (await notificationLink(scope, notification)).path;
  }

  @FieldResolver(() => String, {
    description: "A plain English sentence that stands by itself, with times in the caller's zone.",
  })
  text(@Ctx("scope") scope: Scope, @Root() notification: Notification): string {
    return notificationText(scope, notification, actorOf(scope));
  }

  @FieldResolver(() => SessionType, {
    nullable: true,
    description: "The session that it is about, while the caller can see it.",
  })
  async session(@Ctx("scope") scope: Scope, @Root() notification: Notification): Promise<Session | null> {
    const poll = await pollById(scope, subjectIdOf(notification, "Poll"));
    return visibleSession(scope, poll ? (poll.sessionId ?? poll.madeSessionId) : subjectIdOf(notification, "Session"));
  }

  @FieldResolver(() => PollType, {
    nullable: true,
    description: "The poll that it is about, while the caller can see it.",
  })
  poll(@Ctx("scope") scope: Scope, @Root() notification: Notification): Promise<Poll | null> {
    return visiblePoll(scope, subjectIdOf(notification, "Poll"));
  }

  @FieldResolver(() => PlayType, {
    nullable: true,
    description: "The play that it is about, while the caller can see it.",
  })
  play(@Ctx("scope") scope: Scope, @Root() notification: Notification): Promise<Play | null> {
    return visiblePlay(scope, subjectIdOf(notification, "Play"));
  }

  @FieldResolver(() => QuestType, { nullable: true, description: "The quest that it is about, while that exists." })
  quest(@Ctx("scope") scope: Scope, @Root() notification: Notification): Promise<Quest | null> {
    return questById(scope, subjectIdOf(notification, "Quest"));
  }
}
