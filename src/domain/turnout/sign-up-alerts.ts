import { isEqual, zip } from "es-toolkit";
import { MINUTE, SECOND } from "../../common/clock.ts";
import { conflict } from "../../common/errors.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners } from "../core/feature.ts";
import { backOff, handleInTransaction, JobQueue } from "../core/jobs.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { lockRow } from "../core/transactions.ts";
import { queueNews } from "../sessions/news/queue-news.ts";
import { isBooked } from "../sessions/participants.ts";
import { refuseRemoved, standingsIn } from "../sessions/session-access.ts";
import { isOver, refuseOver, type Session } from "../sessions/session-facts.ts";
import { inSessionTransaction } from "../sessions/session-locks.ts";
import { isSignUpOpen, opensLater, signUpOpensAt } from "../sessions/sign-up-window.ts";
import { alertsByPlayerId } from "./turnout.loaders.ts";

const openingJobs = new JobQueue<Record<string, never>>("sign-up openings");

async function scheduleOpening(tx: Transaction, session: Session, now: Date): Promise<void> {
  await openingJobs.cancelForSession(tx, session.id);
  await openingJobs.add(tx, { payload: {}, sessionId: session.id, runAt: signUpOpensAt(session) ?? now });
}

export function setSignUpAlert(scope: Scope, id: string, isOn: boolean): Promise<Session> {
  return inSessionTransaction(scope, { id }, async (tx, { actor, session, status }) => {
    const alert = { sessionId: session.id, playerId: actor.id };
    if (isOn) {
      refuseRemoved(status);
      refuseOver(session, scope.clock());
      if (!opensLater(session, scope.clock())) throw conflict("SIGN_UP_BEGUN", "Sign-up has opened already.");
      await tx.signUpAlert.createMany({ data: alert, skipDuplicates: true });
      await scheduleOpening(tx, session, scope.clock());
    } else await tx.signUpAlert.deleteMany({ where: alert });
    await recordEvent(tx, scope, "signUpAlert.changed", { session, isOn });
    return session;
  });
}

export async function viewerHasSignUpAlert(scope: Scope, session: Session): Promise<boolean> {
  if (!opensLater(session, scope.clock())) return false;
  return (await alertsByPlayerId(scope, actorOf(scope).id)).some(({ sessionId }) => sessionId === session.id);
}

export const signUpAlertListeners: Listeners = {
  "session.changed": (tx, { before, after, at }) =>
    opensLater(before, at) && !isEqual(signUpOpensAt(before), signUpOpensAt(after)) && scheduleOpening(tx, after, at),
  "session.reinstated": (tx, { session, at }) => signUpOpensAt(session) && scheduleOpening(tx, session, at),
  "session.deleted": (tx, { session }) => signUpOpensAt(session) && openingJobs.cancelForSession(tx, session.id),
};

export const openingWorker = handleInTransaction(openingJobs, {
  what: "opening of a sign-up",
  interval: SECOND,
  retryDelay: backOff({ longest: MINUTE, maxAttempts: 10 }),
  async handle(tx, { sessionId }, services) {
    const session = await lockRow(tx, "sessions", sessionId, "NO KEY UPDATE");
    if (!session || isOver(session, services.clock()) || !isSignUpOpen(session, services.clock())) return;
    const where = { sessionId: session.id };
    const askingIds = (await tx.signUpAlert.findMany({ where })).map(({ playerId }) => playerId);
    await tx.signUpAlert.deleteMany({ where });
    const standings = await standingsIn(tx, session, askingIds);
    const readerIds = zip(askingIds, standings)
      .filter(([, { canSee, status, isKeptOut }]) => canSee && !isKeptOut && !isBooked(status) && status !== "REMOVED")
      .map(([id]) => id);
    queueNews(tx, services, readerIds, { topic: "signUpOpen", session });
  },
});
