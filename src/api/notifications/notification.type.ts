import { Field, ID, ObjectType } from "type-graphql";
import type { Notification, NotificationKind } from "../../domain/notifications/notifications.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { enumType } from "../../graphql/enum-type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { NodeInterface } from "../../graphql/node.type.ts";

export const NotificationKindEnum = enumType<NotificationKind>("NotificationKind", "Why a player is told.", {
  SEATED: "They got a seat, from the waitlist, a host, an admin or a bot.",
  WAITLISTED: "A host, an admin or a bot put them on a waitlist.",
  LEFT: "A host, an admin or a bot gave up their seat or place in line. They may join again.",
  REMOVED: "They were taken out of a session.",
  MADE_OWNER: "A session passed to them.",
  SESSION_CHANGED: "The time, game, place or text of one of their sessions changed, or it is on again.",
  SESSION_DELETED: "One of their sessions was called off.",
  SESSION_CANCELLED: "One of their sessions was cancelled. It keeps its roster, and may be reinstated.",
  ROSTER_CHANGED:
    "They became a co-host or ceased to be one, a host took out their guest, or a series that they host gained or lost a regular.",
  COMMENT: "Someone else commented on one of their sessions.",
  POLL_CLOSED: "A poll that they voted in was closed, or one that they manage reached its deadline.",
  PLAY_LOGGED: "Someone else logged or corrected a play that they are in, or disowned one that they logged.",
  WANTED_GAME: "A public session has a game that they want to play.",
  REMINDER: "One of their sessions begins within a day, or within an hour.",
  QUEST_UPDATED: "Someone else moved on a quest that they posted or hold.",
});

@ObjectType("Notification", { implements: NodeInterface, description: "A message for one player, kept for 90 days." })
export class NotificationType implements OnlyFieldsOf<Notification, NotificationType> {
  @Field(() => ID, { description: "The notification's id." })
  id!: number;

  @Field(() => NotificationKindEnum, { description: "Why it was sent." })
  kind!: NotificationKind;

  @Field(() => String, { description: "A plain English sentence that stands by itself." })
  text!: string;

  @Field(() => Boolean, { description: "Set by `markNotificationsRead`." })
  isRead!: boolean;

  @Field(() => DateTime, { description: "When it was sent." })
  createdAt!: Date;
}

export const NotificationConnection = connectionOf("Notification", NotificationType);
