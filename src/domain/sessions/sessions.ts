import type { z } from "zod";
import { badInput, conflict } from "../../common/errors.ts";
import { type Nullable, parseInput } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import { defined } from "../../db/sql.ts";
import { act } from "../core/act.ts";
import type { Scope } from "../core/scope.ts";
import { lockGame } from "../games/game-reads.ts";
import { afterSeatChange, setStatus } from "./participants.ts";
import { lockManagedSession } from "./session-access.ts";
import { durationMinutes as durationOf, hasEnded } from "./session-facts.ts";
import { checkStart, newSession, sessionChanges, timeColumns } from "./session-fields.ts";

export function createSession(scope: Scope, input: z.input<typeof newSession>): Promise<Session> {
  const { gameId, capacity, startsAt, durationMinutes, timeZone, ownerTakesSeat, ...texts } = parseInput(
    newSession,
    input,
  );
  const now = scope.clock();
  if (startsAt) checkStart(startsAt, now);
  return act(scope, async (tx, actor) => {
    const game = await lockGame(tx, gameId);
    const times = timeColumns(startsAt ?? now, durationMinutes, timeZone ?? actor.timeZone);
    const { id } = await tx.session.create({
      data: { ...defined(texts), ...times, gameId: game.id, ownerId: actor.id, capacity, createdAt: now },
    });
    if (ownerTakesSeat) await setStatus(tx, id, actor.id, "SEATED");
    return afterSeatChange(tx, id);
  });
}

export function updateSession(
  scope: Scope,
  id: string,
  input: Nullable<z.input<typeof sessionChanges>>,
): Promise<Session> {
  const { gameId, startsAt, durationMinutes, timeZone, ...changes } = defined(parseInput(sessionChanges, input));
  return act(scope, async (tx, actor) => {
    const session = await lockManagedSession(tx, actor, id);
    const now = scope.clock();
    if (startsAt && startsAt.getTime() !== session.startsAt.getTime()) checkStart(startsAt, now);
    if ((changes.capacity ?? session.capacity) < session.playerCount) {
      throw badInput("capacity", `must not be below the ${session.playerCount} seats taken`);
    }
    const times = timeColumns(
      startsAt ?? session.startsAt,
      durationMinutes ?? durationOf(session),
      timeZone ?? session.timeZone,
    );
    if (session.ownerId === null && !hasEnded(times, now))
      throw conflict("This session has no owner. Create a new one instead.");
    const game = gameId === undefined ? {} : { gameId: (await lockGame(tx, gameId)).id };
    return tx.session.update({ where: { id: session.id }, data: { ...changes, ...times, ...game } });
  });
}

export function deleteSession(scope: Scope, id: string): Promise<number> {
  return act(scope, async (tx, actor) => {
    const session = await lockManagedSession(tx, actor, id);
    await tx.session.delete({ where: { id: session.id } });
    return session.id;
  });
}
