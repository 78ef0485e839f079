import type { Comment, Session } from "../../db/generated/client.ts";
import { byPlayer } from "../core/events.ts";

export const commentEvents = {
  "comment.posted": byPlayer<{ session: Session; comment: Comment }>(),
  "comment.changed": byPlayer<{ session: Session; comment: Comment }>(),
  "comment.deleted": byPlayer<{ session: Session; comment: Comment }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof commentEvents> {}
}
