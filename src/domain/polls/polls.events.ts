import type { Poll, PollOption, Session } from "../../db/generated/client.ts";
import { byAnyone, byPlayer } from "../core/events.ts";

export const pollEvents = {
  "poll.created": byPlayer<{ poll: Poll }>(),
  "poll.deleted": byPlayer<{ poll: Poll }>(),
  /** The poll was reopened, or its options or votes changed. */
  "poll.changed": byPlayer<{ poll: Poll }>(),
  /** Its `closesAt` has come. `session` is the one that it was opened for. */
  "poll.deadlineReached": byAnyone<{ poll: Poll; session: Session | null }>(),
  "poll.closed": byPlayer<{ poll: Poll; chosen: PollOption | null; session: Session | null }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof pollEvents> {}
}
