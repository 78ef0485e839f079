import { Arg, Ctx, ID, Mutation, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import {
  addPlayer,
  joinSession,
  joinWaitlist,
  leaveSession,
  removePlayer,
  transferSession,
} from "../../domain/sessions/seats.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { IdArg } from "../core/decorators.ts";
import { SessionType } from "./session.type.ts";

export function InviteCodeArg(): ReturnType<typeof Arg> {
  return Arg("inviteCode", () => String, {
    nullable: true,
    description: "Opens a private session to someone who is not yet in it.",
  });
}

function OnBehalfOfArg(): ReturnType<typeof Arg> {
  return Arg("onBehalfOf", () => ID, {
    nullable: true,
    description: "Act for this player, who is notified. For an admin, or for a bot in a public session.",
  });
}

@Resolver()
export class SeatResolver {
  @Mutation(() => SessionType, { description: "Takes a seat, or fails with SESSION_FULL. It is safe to send twice." })
  joinSession(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.") id: string,
    @InviteCodeArg() inviteCode?: string | null,
    @OnBehalfOfArg() onBehalfOf?: string | null,
  ): Promise<Session> {
    return joinSession(scope, { id, inviteCode, onBehalfOf });
  }

  @Mutation(() => SessionType, {
    description: "Takes a seat if one is free, and otherwise a place in line. It is safe to send twice.",
  })
  joinWaitlist(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.") id: string,
    @InviteCodeArg() inviteCode?: string | null,
    @OnBehalfOfArg() onBehalfOf?: string | null,
  ): Promise<Session> {
    return joinWaitlist(scope, { id, inviteCode, onBehalfOf });
  }

  @Mutation(() => SessionType, {
    nullable: true,
    description:
      "Gives up the caller's seat or place in line, unless the session has ended. Null if that hides the session from them. A repeat changes nothing; for a hidden session it is NOT_FOUND.",
  })
  leaveSession(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.") id: string,
    @OnBehalfOfArg() onBehalfOf?: string | null,
  ): Promise<Session | null> {
    return leaveSession(scope, { id, onBehalfOf });
  }

  @Mutation(() => SessionType, { description: "Seats a player, even one who was removed. For the owner or an admin." })
  addPlayer(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.", "sessionId") sessionId: string,
    @IdArg("Whom to seat.", "playerId") playerId: string,
  ): Promise<Session> {
    return addPlayer(scope, sessionId, playerId);
  }

  @Mutation(() => SessionType, {
    description:
      "Takes a player out and keeps them out until `addPlayer`, unless the session has ended. For the owner or an admin.",
  })
  removePlayer(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.", "sessionId") sessionId: string,
    @IdArg("Whom to remove.", "playerId") playerId: string,
  ): Promise<Session> {
    return removePlayer(scope, sessionId, playerId);
  }

  @Mutation(() => SessionType, {
    description: "Hands the session to a seated player. No seat changes. For the owner or an admin.",
  })
  transferSession(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.") id: string,
    @IdArg("The new owner.", "playerId") playerId: string,
  ): Promise<Session> {
    return transferSession(scope, id, playerId);
  }
}
