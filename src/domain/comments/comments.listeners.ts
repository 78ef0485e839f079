import { without } from "es-toolkit";
import type { Listeners, NotificationKind } from "../core/feature.ts";
import { gameNameIn } from "../games/game-reads.ts";
import { notify } from "../notifications/notify.ts";
import { mentionOf, wordMention, type SessionMention } from "../sessions/news/session-mention.ts";
import { hostAndParticipantIds } from "../sessions/participants.ts";
import { TAKING_PART } from "../sessions/session-facts.ts";
import { publishUpdate } from "../sessions/session-updates.ts";

export const COMMENT: NotificationKind<{ name: string; session: SessionMention }> = {
  name: "COMMENT",
  description: "Someone else commented on one of their sessions.",
  word: ({ name, session }, reader) => `${name} commented on ${wordMention(session, reader)}.`,
};

export const commentListeners: Listeners = {
  async "comment.posted"(tx, { session, actor }, services) {
    publishUpdate(tx, session, { isDiscussion: true });
    await notify(tx, services, without(await hostAndParticipantIds(tx, session, ...TAKING_PART), actor.id), {
      kind: COMMENT,
      values: { name: actor.name, session: mentionOf(session, await gameNameIn(tx, session)) },
      subject: { type: "Session", id: session.id },
      namedId: actor.id,
    });
  },
  "comment.changed": (tx, { session }) => publishUpdate(tx, session, { isDiscussion: true }),
  "comment.deleted": (tx, { session }) => publishUpdate(tx, session, { isDiscussion: true }),
};
