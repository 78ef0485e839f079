import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { cancelSession, reinstateSession } from "../../domain/sessions/cancelling.ts";
import { listSessions } from "../../domain/sessions/list-sessions.ts";
import { findSession, findSessionByInvite } from "../../domain/sessions/session-access.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { createSession, deleteSession, resetInviteCode, updateSession } from "../../domain/sessions/sessions.ts";
import { IdArg, OptionalTextArg, TextArg } from "../../graphql/decorators.ts";
import { InviteCodeArg } from "./session-args.ts";
import { CreateSessionInput, SessionsArgs, UpdateSessionInput } from "./session.input.ts";
import { SessionConnection, SessionType } from "./session.type.ts";

@Resolver()
export class SessionResolver {
  @Query(() => SessionType, { nullable: true, description: "One session." })
  session(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.") id: string,
    @InviteCodeArg() inviteCode?: string | null,
  ): Promise<Session | null> {
    return findSession(scope, id, inviteCode);
  }

  @Query(() => SessionType, {
    nullable: true,
    description: "The private session that an invite code opens. A series' code gives its next date.",
  })
  sessionByInvite(
    @Ctx("scope") scope: Scope,
    @TextArg("inviteCode", "The code from a host.") inviteCode: string,
  ): Promise<Session | null> {
    return findSessionByInvite(scope, inviteCode);
  }

  @Query(() => SessionConnection, { description: "The sessions that the caller can see." })
  sessions(@Ctx("scope") scope: Scope, @Args(() => SessionsArgs) args: SessionsArgs): Promise<Page<Session>> {
    return listSessions(scope, args);
  }

  @Mutation(() => SessionType, { description: "Opens a session." })
  createSession(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => CreateSessionInput, { description: "The session." }) input: CreateSessionInput,
  ): Promise<Session> {
    return createSession(scope, input);
  }

  @Mutation(() => SessionType, { description: "Changes a session. For its hosts or an admin." })
  updateSession(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.") id: string,
    @Arg("input", () => UpdateSessionInput, { description: "What to change." }) input: UpdateSessionInput,
  ): Promise<Session> {
    return updateSession(scope, id, input);
  }

  @Mutation(() => SessionType, {
    description:
      "Calls a session off, and keeps its roster and comments. A repeat changes nothing. For its hosts or an admin.",
  })
  cancelSession(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.") id: string,
    @OptionalTextArg("reason", "What to tell the players, up to 500 characters.")
    reason?: string | null,
  ): Promise<Session> {
    return cancelSession(scope, id, { reason });
  }

  @Mutation(() => SessionType, { description: "Undoes `cancelSession`. For its hosts or an admin." })
  reinstateSession(@Ctx("scope") scope: Scope, @IdArg("The session's id.") id: string): Promise<Session> {
    return reinstateSession(scope, id);
  }

  @Mutation(() => ID, { description: "Deletes a session and returns its id. For its owner or an admin." })
  deleteSession(@Ctx("scope") scope: Scope, @IdArg("The session's id.") id: string): Promise<number> {
    return deleteSession(scope, id);
  }

  @Mutation(() => SessionType, {
    description: "Replaces a private session's invite code. No one loses their seat. For its hosts or an admin.",
  })
  resetInviteCode(@Ctx("scope") scope: Scope, @IdArg("The session's id.") id: string): Promise<Session> {
    return resetInviteCode(scope, id);
  }
}
