import { Arg, Ctx, Mutation, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import { removePlayer, setCohost, stepDown, transferSession } from "../../domain/series/roster-changes.ts";
import { setAttendance } from "../../domain/sessions/attendance.ts";
import { addPlayer, sitOut } from "../../domain/sessions/seats.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { FlagArg, IdArg } from "../../graphql/decorators.ts";
import { SessionIdArg } from "./session-args.ts";
import { SessionType } from "./session.type.ts";

function AndLaterArg(): ReturnType<typeof Arg> {
  return FlagArg("andLater", "Do the same for the later dates of its series, and for those added afterwards.");
}

@Resolver()
export class HostResolver {
  @Mutation(() => SessionType, { description: "Seats a player, even one who was removed. For a host or an admin." })
  addPlayer(
    @Ctx("scope") scope: Scope,
    @SessionIdArg() sessionId: string,
    @IdArg("Whom to seat.", "playerId") playerId: string,
    @FlagArg("addSeat", "If the session is full, add a seat for this player.") addSeat: boolean,
  ): Promise<Session> {
    return addPlayer(scope, sessionId, playerId, addSeat);
  }

  @Mutation(() => SessionType, {
    description:
      "Takes a player out, with their guests, co-hosting and votes, and keeps them from joining and commenting until `addPlayer`. For a host or an admin, unless the session has ended.",
  })
  removePlayer(
    @Ctx("scope") scope: Scope,
    @SessionIdArg() sessionId: string,
    @IdArg("Whom to remove.", "playerId") playerId: string,
    @AndLaterArg() andLater: boolean,
  ): Promise<Session> {
    return removePlayer(scope, { sessionId, playerId, andLater });
  }

  @Mutation(() => SessionType, {
    description: "Marks whether a seated player came, once the session has begun. For a host or an admin.",
  })
  setAttendance(
    @Ctx("scope") scope: Scope,
    @SessionIdArg() sessionId: string,
    @IdArg("The player's id.", "playerId") playerId: string,
    @Arg("attended", () => Boolean, { description: "False lists them in `absentees`." }) attended: boolean,
  ): Promise<Session> {
    return setAttendance(scope, sessionId, playerId, attended);
  }

  @Mutation(() => SessionType, {
    description: "Appoints or dismisses a co-host. For the owner or an admin, and for a co-host who resigns.",
  })
  setCohost(
    @Ctx("scope") scope: Scope,
    @SessionIdArg() sessionId: string,
    @IdArg("The player's id.", "playerId") playerId: string,
    @Arg("isCohost", () => Boolean, { description: "Whether they are to be one." }) isCohost: boolean,
    @AndLaterArg() andLater: boolean,
  ): Promise<Session> {
    return setCohost(scope, { sessionId, playerId, andLater }, isCohost);
  }

  @Mutation(() => SessionType, {
    description: "Hands the session to a seated player or a co-host. No seat changes. For the owner or an admin.",
  })
  transferSession(
    @Ctx("scope") scope: Scope,
    @IdArg("The session's id.") sessionId: string,
    @IdArg("The new owner.", "playerId") playerId: string,
    @AndLaterArg() andLater: boolean,
  ): Promise<Session> {
    return transferSession(scope, { sessionId, playerId, andLater });
  }

  @Mutation(() => SessionType, {
    description: "A host gives up their seat, and stays a host. It is safe to send twice.",
  })
  sitOut(@Ctx("scope") scope: Scope, @SessionIdArg() sessionId: string): Promise<Session> {
    return sitOut(scope, sessionId);
  }

  @Mutation(() => SessionType, {
    nullable: true,
    description:
      "The owner leaves altogether. The session passes to a co-host or else to its longest-seated player, and is deleted if it has neither. Null if it is then gone or hidden.",
  })
  stepDown(
    @Ctx("scope") scope: Scope,
    @SessionIdArg() sessionId: string,
    @AndLaterArg() andLater: boolean,
  ): Promise<Session | null> {
    return stepDown(scope, sessionId, andLater);
  }
}
