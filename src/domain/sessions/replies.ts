import { conflict } from "../../common/errors.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { refuseKeptOut } from "../blocks/block-rules.ts";
import type { Scope } from "../core/scope.ts";
import { withdraw } from "./bookings.ts";
import type { InviteCode } from "./invite-codes.ts";
import { playerIdsIn, setStatus, viewerParticipant } from "./participants.ts";
import { refuseRemoved } from "./session-access.ts";
import { hostIdsOf, refuseOver } from "./session-facts.ts";
import { inSessionTransaction } from "./session-locks.ts";

export type Reply = "MAYBE" | "CANNOT_COME";

export interface ReplyArgs {
  sessionId: string;
  reply?: Reply | null;
  inviteCode?: InviteCode;
  giveUpSeat?: boolean;
}

function isReply(status: ParticipantStatus | null): status is Reply {
  return status === "MAYBE" || status === "CANNOT_COME";
}

export async function viewerReply(scope: Scope, session: Session): Promise<Reply | null> {
  const status = (await viewerParticipant(scope, session))?.status ?? null;
  return isReply(status) ? status : null;
}

export function setReply(scope: Scope, { sessionId, reply, inviteCode, giveUpSeat }: ReplyArgs): Promise<Session> {
  return inSessionTransaction(
    scope,
    { id: sessionId, inviteCode },
    async (tx, { actor, session, status: from, restingStatus, isKeptOut }) => {
      if (!reply && !isReply(from)) return session;
      refuseRemoved(from);
      refuseOver(session, scope.clock());
      refuseKeptOut(isKeptOut && from === null);
      if (from === "SEATED" && !giveUpSeat) throw conflict("SEATED", "You have a seat. Give it up before you reply.");
      return withdraw(tx, scope, session, actor.id, { from, to: reply ?? restingStatus });
    },
  );
}

/** A reply gives sight of a private session, so a session that turns private keeps only those of hosts and regulars. */
export async function dropRepliesOfOutsiders(tx: Transaction, session: Session): Promise<void> {
  const { seriesId: publicId } = session;
  const regulars = publicId
    ? await tx.seriesMember.findMany({ where: { series: { publicId }, status: "REGULAR" } })
    : [];
  const insiderIds = new Set([...hostIdsOf(session), ...regulars.map(({ playerId }) => playerId)]);
  const repliedIds = await playerIdsIn(tx, session.id, "MAYBE", "CANNOT_COME");
  await setStatus(
    tx,
    session,
    repliedIds.filter((id) => !insiderIds.has(id)),
    null,
  );
}
