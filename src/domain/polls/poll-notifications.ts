import { groupBy, union, uniq } from "es-toolkit";
import type { ParticipantStatus } from "../../db/generated/client.ts";
import type { Listeners, NotificationKind } from "../core/feature.ts";
import { gameNameIn } from "../games/game-reads.ts";
import { notify } from "../notifications/notify.ts";
import { canSeeIn, standingsIn } from "../sessions/session-access.ts";
import { hostIdsOf, isOver } from "../sessions/session-facts.ts";

interface Values {
  title: string;
  isDeadline?: boolean;
  choice?: { gameName: string | null; startsAt: string | null };
  /** These two say how the reader stands to the choice. */
  status?: ParticipantStatus | null;
  saidNo?: boolean;
}

const BOOKINGS: Partial<Record<ParticipantStatus, [afterYes: string, afterNo: string]>> = {
  SEATED: ["You have a seat.", "You said no to it. If you cannot come, please give up your seat."],
  WAITING: ["You are on the waitlist.", "You said no to it. If you cannot come, please leave the waitlist."],
};

export const POLL_CLOSED: NotificationKind<Values> = {
  name: "POLL_CLOSED",
  description: "A poll that they voted in was closed, or one that they manage reached its deadline.",
  word({ title, isDeadline, choice, status, saidNo }, reader) {
    if (isDeadline) return `The voting in “${title}” has ended, and an option can now be chosen.`;
    if (!choice) return `The poll “${title}” is closed.`;
    const parts = [choice.gameName && `“${choice.gameName}”`, choice.startsAt && reader.formatTime(choice.startsAt)];
    const outcome = `The poll “${title}” is closed. The choice is ${parts.filter(Boolean).join(" on ")}.`;
    return [outcome, status && BOOKINGS[status]?.[saidNo ? 1 : 0]].filter(Boolean).join(" ");
  },
};

export const pollNotifications: Listeners = {
  // Tells the author, and the hosts who must now choose.
  async "poll.deadlineReached"(tx, { poll: { id, title, authorId }, session }, services) {
    if (session && isOver(session, services.clock())) return;
    const tellsAuthor = authorId !== null && (!session || (await canSeeIn(tx, session, authorId)));
    const playerIds = union(tellsAuthor ? [authorId] : [], session ? hostIdsOf(session) : []);
    await notify(tx, services, playerIds, {
      kind: POLL_CLOSED,
      values: { title, isDeadline: true },
      subject: { type: "Poll", id },
    });
  },

  // Tells each voter what was chosen, and whether they have a seat.
  async "poll.closed"(tx, { poll, chosen, session, actor }, services) {
    const votes = await tx.vote.findMany({ where: { option: { pollId: poll.id }, playerId: { not: actor.id } } });
    const noVoterIds = votes
      .filter((vote) => vote.optionId === chosen?.id && vote.answer === "NO")
      .map(({ playerId }) => playerId);
    const voterIds = uniq(votes.map(({ playerId }) => playerId));
    const standings = session ? await standingsIn(tx, session, voterIds) : [];
    const readers = voterIds
      .map((id, index) => ({ id, saidNo: noVoterIds.includes(id), ...standings[index] }))
      .filter((voter) => poll.sessionId === null || !session || voter.canSee);
    const choice = chosen
      ? { gameName: await gameNameIn(tx, chosen), startsAt: chosen.startsAt?.toISOString() ?? null }
      : undefined;
    for (const group of Object.values(groupBy(readers, ({ status, saidNo }) => `${status} ${saidNo}`))) {
      const { status, saidNo } = group[0] as (typeof readers)[number];
      const dates = chosen && session && status === "SEATED" && !saidNo ? [session] : [];
      await notify(
        tx,
        services,
        group.map(({ id }) => id),
        {
          kind: POLL_CLOSED,
          values: { title: poll.title, choice, status, saidNo },
          subject: { type: "Poll", id: poll.id },
          reachesBlockers: status === "SEATED",
          hints: { kinds: ["POLL_CLOSED", ...dates.map(() => "SEATED")], dates, droppedDates: [], actorId: actor.id },
        },
      );
    }
  },
};
