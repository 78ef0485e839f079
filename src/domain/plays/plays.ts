import { difference, isEqual, isNil } from "es-toolkit";
import type { z } from "zod";
import { badInput, conflict, forbidden } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { type Nullable, parseInput, withoutUndefined } from "../../common/input.ts";
import type { Play, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { refuseBlocked, withoutBlockers } from "../blocks/block-rules.ts";
import type { Player } from "../core/player.ts";
import { actorIn, recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockGame } from "../games/game-reads.ts";
import { lockPlayer } from "../players/player-reads.ts";
import { refuseRemoved } from "../sessions/session-access.ts";
import { lockSession } from "../sessions/session-locks.ts";
import { defaultZoneOf } from "../sessions/session-writes.ts";
import { lockTable } from "../tables/table-writes.ts";
import { keepDisownings } from "./disowning.ts";
import { lockEditablePlay, type LockedPlay, lockPlay } from "./play-access.ts";
import { dropConfirmations } from "./play-batches.ts";
import { seesDetails } from "./play-details.ts";
import {
  contentOf,
  memberIdsOf,
  playChanges,
  playFields,
  type Result,
  settleResults,
  timeColumns,
} from "./play-fields.ts";
import { rightToConfirm } from "./plays.loaders.ts";

const MAX_LOGGED = 50_000;

type PlayInput = z.input<typeof playFields>;

export async function refuseTooManyPlays(tx: Transaction, loggedById: number, adding: number): Promise<void> {
  if ((await tx.play.count({ where: { loggedById } })) + adding > MAX_LOGGED)
    throw conflict("LIMIT_REACHED", `A player can log at most ${MAX_LOGGED} plays.`);
}

/** Locks the members and the session that a play is to name. */
async function lockNamed(
  tx: Transaction,
  actor: Player,
  results: Result[],
  { sessionId, tableId }: Pick<PlayInput, "sessionId" | "tableId">,
): Promise<Session | null> {
  for (const id of memberIdsOf(results).sort((one, other) => one - other)) await lockPlayer(tx, String(id));
  const id = tableId ?? sessionId;
  if (isNil(id)) return null;
  const { session, status } = await (isNil(tableId) ? lockSession : lockTable)(tx, actor, id);
  if (!isNil(sessionId) && session.id !== parseId("Session", sessionId))
    throw badInput("tableId", "must be a table of that session");
  refuseRemoved(status);
  return session;
}

async function refuseBlockedNames(tx: Transaction, results: Result[]): Promise<void> {
  const ids = memberIdsOf(results);
  const [blockerId] = difference(ids, await withoutBlockers(tx, ids));
  if (blockerId) await refuseBlocked(tx, await lockPlayer(tx, String(blockerId)));
}

async function lockExpansions(
  tx: Transaction,
  ids: string[] | null = [],
): Promise<{ createMany: { data: { gameId: number }[] } }> {
  const gameIds = new Set<number>();
  for (const id of ids ?? []) gameIds.add((await lockGame(tx, id)).id);
  return { createMany: { data: [...gameIds].map((gameId) => ({ gameId })) } };
}

function withPositions(results: Result[]): { createMany: { data: (Result & { position: number })[] } } {
  return { createMany: { data: results.map((result, position) => ({ ...result, position })) } };
}

type NewPlay = Omit<z.output<typeof playFields>, "results" | "sessionId" | "tableId"> & {
  session: Session | null;
  results: Result[];
};

/** Logs a play of the actor's. Its session is locked. */
export async function insertPlay(
  tx: Transaction,
  scope: Scope,
  { gameId, session, playedAt, expansionIds, results, ...details }: NewPlay,
): Promise<Play> {
  const actor = actorIn(tx);
  const times = timeColumns(playedAt ?? scope.clock(), defaultZoneOf(scope, actor), scope.clock());
  await refuseTooManyPlays(tx, actor.id, 1);
  const play = await tx.play.create({
    data: {
      ...times,
      ...withoutUndefined(details),
      gameId: (await lockGame(tx, gameId)).id,
      sessionId: session?.id ?? null,
      isPrivate: session?.visibility === "PRIVATE",
      loggedById: actor.id,
      results: withPositions(results),
      expansions: await lockExpansions(tx, expansionIds),
    },
  });
  await recordEvent(tx, scope, "play.logged", { play, memberIds: memberIdsOf(results) });
  return play;
}

export function logPlay(scope: Scope, input: PlayInput): Promise<Play> {
  const { sessionId, tableId, results: given, ...fields } = parseInput(playFields, input);
  const results = settleResults(given);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const session = await lockNamed(tx, actor, results, { sessionId, tableId });
    await refuseBlockedNames(tx, results);
    return insertPlay(tx, scope, { ...fields, session, results });
  });
}

/** The two must agree, so such a play changes only with its result. */
async function refuseTournamentPlay(tx: Transaction, playId: number): Promise<void> {
  if ((await tx.pairing.count({ where: { playId } })) > 0)
    throw conflict("PLAY_OF_TOURNAMENT", "This play is a tournament's result. A host corrects it there.");
}

/** Returns what a confirmation vouches for. The order of the results is no part of it. */
function substanceOf(
  { gameId, playedAt, sessionId }: Pick<Play, "gameId" | "playedAt" | "sessionId">,
  results: Result[],
): unknown {
  return [gameId, playedAt, sessionId, results.map(contentOf).sort()];
}

/** A field that is left out stays. A play that leaves a private session stays private. */
export function editPlay(scope: Scope, id: string, input: Nullable<PlayInput>): Promise<Play> {
  const fields = parseInput(playChanges, input);
  const given = fields.results && settleResults(fields.results);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const session = await lockNamed(tx, actor, given ?? [], fields);
    const { play: before, results: former } = await lockEditablePlay(tx, actor, id);
    const { minutes = before.minutes, note = before.note, location = before.location, playedAt, expansionIds } = fields;
    if (!seesDetails(actor, before) && [fields.note, fields.location, given].some((value) => value !== undefined))
      throw forbidden(
        "DETAILS_NOT_SHARED",
        "Only its importer sees this play's note, location and names, and can change them.",
      );
    const isMoved = playedAt && !isEqual(playedAt, before.playedAt);
    const columns = {
      ...(isMoved ? timeColumns(playedAt, defaultZoneOf(scope, actor), scope.clock()) : { playedAt: before.playedAt }),
      gameId: fields.gameId === undefined ? before.gameId : (await lockGame(tx, fields.gameId)).id,
      sessionId: session?.id ?? (fields.sessionId === undefined ? before.sessionId : null),
      isPrivate: session ? session.visibility === "PRIVATE" : before.isPrivate,
    };
    const results = given ?? former;
    const isSame = isEqual(substanceOf(before, former), substanceOf(columns, results));
    if (!isSame || given) await refuseTournamentPlay(tx, before.id);
    if (!isSame) await refuseBlockedNames(tx, results);
    if (!isSame) await dropConfirmations(tx, [before.id]);
    if (given) {
      await keepDisownings(tx, actor, { play: before, results: former }, given);
      await tx.playResult.deleteMany({ where: { playId: before.id } });
    }
    const expansions = expansionIds !== undefined && (await lockExpansions(tx, expansionIds));
    if (expansions) await tx.playExpansion.deleteMany({ where: { playId: before.id } });
    const play = await tx.play.update({
      where: { id: before.id },
      data: {
        ...columns,
        minutes,
        note,
        location,
        ...(given && { results: withPositions(given) }),
        ...(expansions && { expansions }),
      },
    });
    if (isSame) return recordEvent(tx, scope, "play.changed", { play }).then(() => play);
    if (before.isConfirmed) await recordEvent(tx, scope, "play.unconfirmed", { play: before });
    await recordEvent(tx, scope, "play.corrected", { before, play, memberIds: memberIdsOf(results) });
    return play;
  });
}

export function deletePlay(scope: Scope, id: string): Promise<number> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { play } = await lockEditablePlay(tx, actor, id);
    await refuseTournamentPlay(tx, play.id);
    if (play.isConfirmed) await recordEvent(tx, scope, "play.unconfirmed", { play });
    await recordEvent(tx, scope, "play.deleted", { play });
    await tx.play.delete({ where: { id: play.id } });
    return play.id;
  });
}

export async function addConfirmation(
  tx: Transaction,
  scope: Scope,
  actor: Player,
  { play: before, results }: LockedPlay,
): Promise<Play> {
  await tx.playConfirmation.createMany({ data: { playId: before.id, playerId: actor.id }, skipDuplicates: true });
  if (before.isConfirmed) return recordEvent(tx, scope, "play.changed", { play: before }).then(() => before);
  const play = await tx.play.update({
    where: { id: before.id },
    data: { isConfirmed: true, confirmedAt: scope.clock() },
  });
  const winnerIds = memberIdsOf(results.filter(({ isWinner }) => isWinner));
  await recordEvent(tx, scope, "play.confirmed", { play, winnerIds });
  return play;
}

export function confirmPlay(scope: Scope, id: string): Promise<Play> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const locked = await lockPlay(tx, actor, id);
    if (!(await rightToConfirm.holdsIn(tx, locked.play.id, actor)))
      throw forbidden(
        "CANNOT_CONFIRM",
        "A play is confirmed by a member who is named in it, and never by its logger or a bot.",
      );
    return addConfirmation(tx, scope, actor, locked);
  });
}
