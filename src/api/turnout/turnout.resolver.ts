import { Arg, Ctx, FieldResolver, Int, Mutation, Resolver, Root } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import { isPlayNow, playersNeeded, type Session } from "../../domain/sessions/session-facts.ts";
import { isSignUpOpen, signUpClosesAt, signUpOpensAt } from "../../domain/sessions/sign-up-window.ts";
import { setSignUpAlert, viewerHasSignUpAlert } from "../../domain/turnout/sign-up-alerts.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { SessionIdArg } from "../sessions/session-args.ts";
import { SessionType } from "../sessions/session.type.ts";

@Resolver(() => SessionType)
export class TurnoutResolver {
  @Mutation(() => SessionType, {
    description: "Asks to be notified when a session's sign-up opens, or takes that back.",
  })
  setSignUpAlert(
    @Ctx("scope") scope: Scope,
    @SessionIdArg() sessionId: string,
    @Arg("isOn", () => Boolean, { description: "Whether to be notified." }) isOn: boolean,
  ): Promise<Session> {
    return setSignUpAlert(scope, sessionId, isOn);
  }

  @FieldResolver(() => DateTime, { nullable: true, description: "Before this, only hosts can seat anyone." })
  signUpOpensAt(@Root() session: Session): Date | null {
    return signUpOpensAt(session);
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description: "From this on, only hosts and the waitlist seat anyone.",
  })
  signUpClosesAt(@Root() session: Session): Date | null {
    return signUpClosesAt(session);
  }

  @FieldResolver(() => Boolean, { description: "Whether its sign-up times allow a join now. `state` ignores them." })
  isSignUpOpen(@Ctx("scope") scope: Scope, @Root() session: Session): boolean {
    return isSignUpOpen(session, scope.clock());
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller will be notified when its sign-up opens." })
  viewerHasSignUpAlert(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<boolean> {
    return viewerHasSignUpAlert(scope, session);
  }

  @FieldResolver(() => Int, { description: "How many more it needs to reach `minPlayers`." })
  playersNeeded(@Root() session: Session): number {
    return playersNeeded(session);
  }

  @FieldResolver(() => Boolean, { description: "Whether it began when it was made, and is no date of a series." })
  isPlayNow(@Root() session: Session): boolean {
    return isPlayNow(session);
  }
}
