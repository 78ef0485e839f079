import { formatInstant } from "../../common/calendar.ts";
import { MINUTE, plus } from "../../common/clock.ts";
import { Refusal } from "../../common/errors.ts";
import type { Player } from "../core/player.ts";
import { canManage, type Session } from "./session-facts.ts";

function before({ startsAt }: Session, minutes: number | null): Date | null {
  return minutes === null ? null : plus(startsAt, -minutes * MINUTE);
}

export function signUpOpensAt(session: Session): Date | null {
  return before(session, session.signUpOpensMinutesBefore);
}

export function signUpClosesAt(session: Session): Date | null {
  return before(session, session.signUpClosesMinutesBefore);
}

export function opensLater(session: Session, now: Date): boolean {
  return now < (signUpOpensAt(session) ?? now);
}

export function isSignUpOpen(session: Session, now: Date): boolean {
  const closesAt = signUpClosesAt(session);
  return !opensLater(session, now) && (closesAt === null || now < closesAt);
}

/** Hosts and admins can seat anyone at any time. */
export function mayBook(actor: Player, session: Session, now: Date): boolean {
  return isSignUpOpen(session, now) || canManage(actor, session);
}

export function refuseOutsideSignUp(actor: Player, session: Session, now: Date): void {
  if (mayBook(actor, session, now)) return;
  const isEarly = opensLater(session, now);
  const at = (isEarly ? signUpOpensAt(session) : signUpClosesAt(session)) as Date;
  const message = `Sign-up ${isEarly ? "opens" : "closed"} on ${formatInstant(at, session.timeZone, now)}.`;
  throw new Refusal("CONFLICT", isEarly ? "SIGN_UP_NOT_OPEN" : "SIGN_UP_CLOSED", message, { at: at.toISOString() });
}
