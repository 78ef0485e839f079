import { Arg, Ctx, ID, Mutation, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import { addGuest, removeGuest } from "../../domain/sessions/guests.ts";
import { setReply, type Reply } from "../../domain/sessions/replies.ts";
import { joinSession, joinWaitlist, leaveSession } from "../../domain/sessions/seats.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { FlagArg, IdArg, TextArg } from "../../graphql/decorators.ts";
import { ReplyEnum } from "./roster.type.ts";
import { InviteCodeArg, SessionIdArg } from "./session-args.ts";
import { SessionType } from "./session.type.ts";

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
    description: "Takes a seat if one is free, and otherwise a position in line. It is safe to send twice.",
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
      "Gives up the caller's seat or position in line, unless the session has ended. Null if that hides the session from them. A repeat changes nothing; for a hidden session it is NOT_FOUND.",
  })
  leaveSession(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.") id: string,
    @FlagArg("keepSeat", "Leave only the waitlist. If the position in line has become a seat, that is a CONFLICT.")
    keepSeat: boolean,
    @OnBehalfOfArg() onBehalfOf?: string | null,
  ): Promise<Session | null> {
    return leaveSession(scope, { id, onBehalfOf }, keepSeat);
  }

  @Mutation(() => SessionType, {
    description: "Answers without taking a seat. It ends a position in line, and joining clears it.",
  })
  setReply(
    @Ctx("scope") scope: Scope,
    @SessionIdArg() sessionId: string,
    @Arg("reply", () => ReplyEnum, { nullable: true, description: "Null takes the reply back." })
    reply: Reply | null | undefined,
    @InviteCodeArg() inviteCode: string | null | undefined,
    @FlagArg("giveUpSeat", "Without this, a caller who has a seat gets a CONFLICT.") giveUpSeat: boolean,
  ): Promise<Session> {
    return setReply(scope, { sessionId, reply, inviteCode, giveUpSeat });
  }

  @Mutation(() => SessionType, {
    description: "Gives a free seat to a guest of the caller, who must be seated. Guests leave with their member.",
  })
  addGuest(
    @Ctx("scope") scope: Scope,
    @SessionIdArg() sessionId: string,
    @TextArg("name", "What to call the guest, up to 100 characters.") name: string,
  ): Promise<Session> {
    return addGuest(scope, sessionId, { name });
  }

  @Mutation(() => SessionType, { description: "Frees a guest's seat. For their member, a host or an admin." })
  removeGuest(@Ctx("scope") scope: Scope, @IdArg("The guest's id.") id: string): Promise<Session> {
    return removeGuest(scope, id);
  }
}
