import { notFound } from "../../common/errors.ts";
import type { Session } from "../../db/generated/client.ts";
import { createScope, type Scope } from "../../domain/core/scope.ts";
import { viewerParticipant } from "../../domain/sessions/participants.ts";
import { setReply } from "../../domain/sessions/replies.ts";
import { joinSession, joinWaitlist, leaveSession } from "../../domain/sessions/seats.ts";
import { messageOf, type ButtonAction, type Message } from "./session-message.ts";

const ACTIONS: Record<ButtonAction, (scope: Scope, id: string) => Promise<Session | null>> = {
  join: (scope, id) => joinSession(scope, { id }),
  queue: (scope, id) => joinWaitlist(scope, { id }),
  maybe: (scope, id) => setReply(scope, { sessionId: id, reply: "MAYBE" }),
  async leave(scope, id) {
    const session = await leaveSession(scope, { id });
    const isMaybe = session && (await viewerParticipant(scope, session))?.status === "MAYBE";
    return isMaybe ? setReply(scope, { sessionId: id, reply: null }) : session;
  },
};

async function describeStanding(scope: Scope, session: Session | null): Promise<string> {
  const { status, waitlistPosition } = (session && (await viewerParticipant(scope, session))) ?? {};
  if (status === "SEATED") return "You have a seat.";
  if (status === "WAITING") return `You are number ${waitlistPosition} on the waitlist.`;
  return status === "MAYBE" ? "You are down as a maybe, which holds no seat." : "You are not in this session.";
}

export async function pressButton(scope: Scope, customId: string): Promise<Message> {
  const [action = "", id = ""] = customId.split(":");
  if (!Object.hasOwn(ACTIONS, action)) throw notFound("button");
  const session = await ACTIONS[action as ButtonAction](scope, id);
  // A scope remembers what it has read, and that has just changed.
  return messageOf(await describeStanding(createScope(scope, scope.caller), session));
}
