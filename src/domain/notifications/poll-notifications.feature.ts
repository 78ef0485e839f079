import { groupBy } from "es-toolkit";
import { formatInstant } from "../../common/calendar.ts";
import type { ParticipantStatus } from "../../db/generated/client.ts";
import type { Feature } from "../core/services.ts";
import { statusesIn } from "../sessions/participants.ts";
import { canSee } from "../sessions/session-access.ts";
import { notify } from "./notify.ts";

const PLACES: Partial<Record<ParticipantStatus, string>> = {
  SEATED: "You have a seat.",
  WAITING: "You are on the waitlist.",
};

/** Tells each voter what was chosen, and whether they have a seat. */
export const pollNotifications: Feature = {
  listeners: {
    async "poll.closed"(tx, { poll, chosen, session, actorId }, services) {
      const voters = await tx.player.findMany({
        where: { id: { not: actorId }, votes: { some: { option: { pollId: poll.id } } } },
      });
      const statuses = session ? await statusesIn(tx, session.id) : null;
      const game = await tx.game.findUnique({ where: { id: chosen?.gameId ?? 0 } });
      const readers = voters
        .map((voter) => ({ ...voter, status: statuses?.get(voter.id) ?? null }))
        .filter((voter) => poll.sessionId === null || !session || canSee(voter, session, voter.status));

      for (const group of Object.values(groupBy(readers, ({ timeZone, status }) => `${timeZone} ${status}`))) {
        const { timeZone, status } = group[0] as (typeof readers)[number];
        const choice = [
          game && `“${game.name}”`,
          chosen?.startsAt && formatInstant(chosen.startsAt, timeZone, services.clock()),
        ];
        const outcome = chosen
          ? [`The choice is ${choice.filter(Boolean).join(" on ")}.`, status && PLACES[status]]
          : [];
        const text = [`The poll “${poll.title}” is closed.`, ...outcome].filter(Boolean).join(" ");
        const hasSeat = chosen !== null && session !== null && status === "SEATED";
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
