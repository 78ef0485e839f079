import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import type { Page } from "../../domain/core/paged.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { findSession } from "../../domain/sessions/session-access.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { listSessions } from "../../domain/sessions/session-lists.ts";
import { createSession, deleteSession, updateSession } from "../../domain/sessions/sessions.ts";
import { IdArg } from "../core/declare.ts";
import { SessionsArgs } from "./session-list.input.ts";
import { CreateSessionInput, UpdateSessionInput } from "./session.input.ts";
import { SessionConnection, SessionType } from "./session.type.ts";

@Resolver()
export class SessionResolver {
  @Query(() => SessionType, { nullable: true, description: "One session." })
  session(@Ctx("scope") scope: Scope, @IdArg("The session's id.") id: string): Promise<Session | null> {
    return findSession(scope, id);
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

  @Mutation(() => SessionType, { description: "Changes a session. For its owner or an admin." })
  updateSession(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.") id: string,
    @Arg("input", () => UpdateSessionInput, { description: "What to change." }) input: UpdateSessionInput,
  ): Promise<Session> {
    return updateSession(scope, id, input);
  }

  @Mutation(() => ID, { description: "Deletes a session and returns its id. For its owner or an admin." })
  deleteSession(@Ctx("scope") scope: Scope, @IdArg("The session's id.") id: string): Promise<number> {
    return deleteSession(scope, id);
  }
}
