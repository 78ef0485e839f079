import { Field, ID, ObjectType } from "type-graphql";
import type { Notification } from "../../domain/notifications/notifications.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import { NotificationKindEnum } from "../../graphql/notification-kind.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@ObjectType("Notification", { implements: NodeInterface, description: "A message for one player, kept for 90 days." })
export class NotificationType implements OnlyFieldsOf<Notification, NotificationType> {
  @Field(() => ID, { description: "The notification's id." })
  id!: number;

  @Field(() => NotificationKindEnum, { description: "Why it was sent." })
  kind!: string;

  @Field(() => Boolean, { description: "Set by `markNotificationsRead`." })
  isRead!: boolean;

  @Field(() => DateTime, { description: "When it was sent." })
  createdAt!: Date;
}

export const NotificationConnection = connectionOf("Notification", NotificationType);
