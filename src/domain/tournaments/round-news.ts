import { chunk } from "es-toolkit";
import { MINUTE, SECOND } from "../../common/clock.ts";
import { Prisma } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { entrantIdsOf } from "../../engines/tournament/rounds.ts";
import type { NotificationKind } from "../core/feature.ts";
import { backOff, handleInTransaction, JobQueue } from "../core/jobs.ts";
import type { Services } from "../core/services.ts";
import { gameNameIn } from "../games/game-reads.ts";
import { notify } from "../notifications/notify.ts";
import { memberIdsOf, NO_NAME } from "../plays/play-fields.ts";
import { standingsIn } from "../sessions/session-access.ts";
import { displayName } from "../sessions/session-facts.ts";
import type { Pairing, TournamentRound } from "./tournament-facts.ts";

/** Each player's news differs, so a large field is told in batches: the first at once, and the rest in the background. */
const PAIRINGS_PER_BATCH = 8;

interface Values {
  round: number;
  name: string;
  table: number | null;
  /** These names go when one of their accounts does. See `withdrawFromTournaments`. */
  opponents: string[];
}

export const ROUND_PAIRED: NotificationKind<Values> = {
  name: "ROUND_PAIRED",
  part: "TOURNAMENTS",
  description: "A round of a tournament that they are in was paired.",
  word({ round, name, table, opponents }) {
    const task =
      table === null
        ? "you have a bye"
        : `you play ${new Intl.ListFormat("en-GB").format(opponents)} at table ${table}`;
    return `Round ${round} of “${name}”: ${task}.`;
  },
};

const roundNewsJobs = new JobQueue<{ roundId: number; pairingIds: number[] }>("news of rounds");

export async function tellOfPairings(
  tx: Transaction,
  services: Services,
  roundId: number,
  pairingIds: number[],
): Promise<void> {
  const round = await tx.tournamentRound.findUnique({
    where: { id: roundId },
    include: { pairings: { where: { id: { in: pairingIds } } }, tournament: { include: { session: true } } },
  });
  if (!round) return;
  const { session } = round.tournament;
  const pairings = round.pairings as Pairing[];
  const entrants = await tx.entrant.findMany({
    where: { id: { in: pairings.flatMap(entrantIdsOf) } },
    include: { player: { select: { name: true } } },
  });
  const memberIds = memberIdsOf(entrants);
  const standings = await standingsIn(tx, session, memberIds);
  const name = displayName(session, await gameNameIn(tx, round.tournament));
  for (const pairing of pairings) {
    const seated = entrants.filter(({ id }) => entrantIdsOf(pairing).includes(id));
    for (const readerId of memberIdsOf(seated).filter((id) => standings[memberIds.indexOf(id)]?.canSee)) {
      const opponents = seated
        .filter(({ playerId }) => playerId !== readerId)
        .map((other) => other.player?.name ?? other.name ?? NO_NAME);
      await notify(tx, services, [readerId], {
        kind: ROUND_PAIRED,
        values: { round: round.number, name, table: pairing.tableNumber, opponents },
        subject: { type: "Tournament", id: round.tournamentId },
        reachesBlockers: true,
      });
    }
  }
}

export async function tellOfRound(tx: Transaction, services: Services, roundId: number): Promise<void> {
  const pairings = await tx.pairing.findMany({
    where: { roundId },
    select: { id: true },
    orderBy: { position: "asc" },
  });
  const [first = [], ...rest] = chunk(
    pairings.map(({ id }) => id),
    PAIRINGS_PER_BATCH,
  );
  await tellOfPairings(tx, services, roundId, first);
  await roundNewsJobs.add(
    tx,
    ...rest.map((pairingIds) => ({ payload: { roundId, pairingIds }, runAt: services.clock() })),
  );
}

export function newsOfTournament(subjectId: number): Prisma.NotificationWhereInput {
  return { subjectType: "Tournament", subjectId, kind: ROUND_PAIRED.name };
}

/** Takes back the news of a round, from everyone or from these players. */
export async function forgetRound(
  tx: Transaction,
  { tournamentId, number }: TournamentRound,
  playerIds?: number[],
): Promise<void> {
  await tx.notification.deleteMany({
    where: {
      ...newsOfTournament(tournamentId),
      ...(playerIds && { playerId: { in: playerIds } }),
      values: { path: ["round"], equals: number },
    },
  });
}

export const roundNewsWorker = handleInTransaction(roundNewsJobs, {
  what: "news of a round",
  interval: SECOND,
  retryDelay: backOff({ longest: MINUTE, maxAttempts: 8 }),
  handle: (tx, { payload }, services) => tellOfPairings(tx, services, payload.roundId, payload.pairingIds),
});
