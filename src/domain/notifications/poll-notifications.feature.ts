import { groupBy, union } from "es-toolkit";
import { formatInstant } from "../../common/calendar.ts";
import type { ParticipantStatus } from "../../db/generated/client.ts";
import type { Feature } from "../core/services.ts";
import { canSeeIn, standingsIn } from "../sessions/session-access.ts";
import { hostIdsOf, isOver } from "../sessions/session-facts.ts";
import { notify } from "./notify.ts";

const PLACES: Partial<Record<ParticipantStatus, string>> = {
  SEATED: "You have a seat.",
  WAITING: "You are on the waitlist.",
};

const PLACES_AFTER_NO: typeof PLACES = {
  SEATED: "You said no to it. If you cannot come, please give up your seat.",
  WAITING: "You said no to it. If you cannot come, please leave the waitlist.",
};

export const pollNotifications: Feature = {
  listeners: {
    // Tells the author, and the hosts who must now choose.
    async "poll.deadlineReached"(tx, { poll, session }, services) {
      if (session && isOver(session, services.clock())) return;
      const author = await tx.player.findUnique({ where: { id: poll.authorId ?? 0 } });
      const tellsAuthor = author && (!session || (await canSeeIn(tx, session, author.id)));
      await notify(tx, services, union(tellsAuthor ? [author.id] : [], session ? hostIdsOf(session) : []), {
        kind: "POLL_CLOSED",
        text: `The voting in “${poll.title}” has ended, and an option can now be chosen.`,
        pollId: poll.id,
      });
    },

    // Tells each voter what was chosen, and whether they have a seat.
    async "poll.closed"(tx, { poll, chosen, session, actorId }, services) {
      const voters = await tx.player.findMany({
        where: { id: { not: actorId }, votes: { some: { option: { pollId: poll.id } } } },
        include: { votes: { where: { optionId: chosen?.id ?? 0, answer: "NO" } } },
      });
      const standings = session
        ? await standingsIn(
            tx,
            session,
            voters.map(({ id }) => id),
          )
        : [];
      const game = await tx.game.findUnique({ where: { id: chosen?.gameId ?? 0 } });
      const readers = voters
        .map((voter, index) => ({ ...voter, saidNo: voter.votes.length > 0, ...standings[index] }))
        .filter((voter) => poll.sessionId === null || !session || voter.canSee);

      const alike = groupBy(readers, ({ timeZone, status, saidNo }) => `${timeZone} ${status} ${saidNo}`);
      for (const group of Object.values(alike)) {
        const { timeZone, status, saidNo } = group[0] as (typeof readers)[number];
        const choice = [
          game && `“${game.name}”`,
          chosen?.startsAt && formatInstant(chosen.startsAt, timeZone, services.clock()),
        ];
        const outcome = chosen
          ? [
              `The choice is ${choice.filter(Boolean).join(" on ")}.`,
              status && (saidNo ? PLACES_AFTER_NO : PLACES)[status],
            ]
          : [];
        const text = [`The poll “${poll.title}” is closed.`, ...outcome].filter(Boolean).join(" ");
        const hasSeat = chosen !== null && session !== null && status === "SEATED" && !saidNo;
        await notify(
          tx,
          services,
          group.map(({ id }) => id),
          { kind: "POLL_CLOSED", text, pollId: poll.id, sessionId: session?.id ?? null },
          {
            kinds: hasSeat ? ["POLL_CLOSED", "SEATED"] : ["POLL_CLOSED"],
            dates: hasSeat ? [session] : [],
            droppedDates: [],
            actorId,
          },
        );
      }
    },
  },
};
