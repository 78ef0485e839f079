import { Arg, Field, ID, ObjectType, Resolver, Root } from "type-graphql";
import type { InviteCode } from "../../domain/sessions/invite-codes.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import {
  watchSession,
  watchSessionEvents,
  type SessionEvent,
  type SessionEventKind,
} from "../../domain/sessions/watch-sessions.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { enumType } from "../../graphql/enum-type.ts";
import { WatchSubscription } from "../../graphql/watch-subscription.ts";
import { InviteCodeArg } from "./session-args.ts";
import { SessionType } from "./session.type.ts";

const SessionEventKindEnum = enumType<SessionEventKind>("SessionEventKind", "What happened to a session.", {
  CREATED: "It is new.",
  CHANGED: "Its details or players changed, it was cancelled or reinstated, or the caller can now see it.",
  DELETED: "It was deleted, or the caller can no longer see it.",
});

@ObjectType("SessionEvent", { description: "News of one session." })
class SessionEventType {
  @Field(() => SessionEventKindEnum, { description: "What happened." })
  kind!: SessionEventKind;

  @Field(() => ID, { description: "Which session, also when it is gone." })
  sessionId!: number;

  @Field(() => SessionType, { nullable: true, description: "The session as it is now; null when it is gone." })
  session!: SessionType | null;
}

@Resolver()
export class SessionEventResolver {
  @WatchSubscription<{ id: string; inviteCode: InviteCode }>(SessionType, {
    nullable: true,
    description:
      "One session, at once and after each change, also of its comments and polls. When it is deleted or hidden, a last null.",
    watch: (scope, { id, inviteCode }) => watchSession(scope, id, inviteCode),
  })
  sessionChanged(
    @Root() session: Session | null,
    @IdArg("The session's id.") _id: string,
    @InviteCodeArg() _code: InviteCode,
  ): Session | null {
    return session;
  }

  @WatchSubscription<{ gameId?: string | null }>(SessionEventType, {
    description: "News of all the sessions that the caller can see, to keep a list or a bot up to date.",
    watch: (scope, { gameId }) => watchSessionEvents(scope, gameId),
  })
  sessionEvents(
    @Root() event: SessionEvent,
    @Arg("gameId", () => ID, { nullable: true, description: "Only sessions that are, or just were, for this game." })
    _gameId?: string,
  ): SessionEvent {
    return event;
  }
}
