import { orderBy, sumBy } from "es-toolkit";
import { z } from "zod";
import { identityKey } from "../../common/fold.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import { parseId } from "../../common/id.ts";
import { filled, line, parseInput } from "../../common/input.ts";
import { queryIn } from "../../db/transaction.ts";
import { refuseBlocked } from "../blocks/block-rules.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction, inSteps } from "../core/transactions.ts";
import { lockPlayer } from "../players/player-reads.ts";
import { linkResults, selectIdsToLink, selectPlainNames, type PlainName } from "./plain-names.sql.ts";
import { lockPlays } from "./play-batches.sql.ts";
import { BATCH_SIZE, dropConfirmations } from "./play-batches.ts";
import { MAX_NAME_LENGTH } from "./play-fields.ts";
import { queueReplays } from "./rating-replays.ts";

export type { PlainName };

export const MAX_LISTED_NAMES = 500;

const plainName = z.strictObject({ name: filled(line(MAX_NAME_LENGTH)) });

/** Groups the spellings that differ only in case, with the commonest first. */
async function spellingsByKey(scope: Scope): Promise<Map<string, PlainName[]>> {
  const byKey = new Map<string, PlainName[]>();
  for (const spelling of await scope.db.query(selectPlainNames(actorOf(scope).id)))
    getOrCreate(byKey, identityKey(spelling.name), () => []).push(spelling);
  return byKey;
}

export async function listPlainNames(scope: Scope): Promise<PlainName[]> {
  const names = Array.from((await spellingsByKey(scope)).values(), (spellings) => ({
    name: (spellings[0] as PlainName).name,
    plays: sumBy(spellings, ({ plays }) => plays),
  }));
  return orderBy(names, ["plays"], ["desc"]).slice(0, MAX_LISTED_NAMES);
}

/**
 * Gives a member the results of a plain name in the caller's plays, and returns how many those are. As after any change
 * to its results, such a play needs a new confirmation.
 */
export async function linkPlainName(scope: Scope, input: z.input<typeof plainName>, playerId: string): Promise<number> {
  const key = identityKey(parseInput(plainName, input).name);
  const names = ((await spellingsByKey(scope)).get(key) ?? []).map(({ name }) => name);
  const memberId = parseId("Player", playerId);
  const [found] = await scope.db.query(selectIdsToLink(actorOf(scope).id, names, memberId));
  const ids = found?.ids ?? [];
  const count = await inSteps(scope, async (tx, _actor, done) => {
    const batch = ids.slice(done, done + BATCH_SIZE);
    await refuseBlocked(tx, await lockPlayer(tx, playerId));
    await queryIn(tx, lockPlays(batch));
    const linkedIds = (await queryIn(tx, linkResults(memberId, names, batch))).map(({ playId }) => playId);
    await queueReplays(tx, scope, await dropConfirmations(tx, linkedIds));
    if (linkedIds.length > 0) await recordEvent(tx, scope, "plays.changed", { playIds: linkedIds });
    return batch.length;
  });
  return inPlayerTransaction(scope, async (tx) => {
    await lockPlayer(tx, playerId);
    if (count > 0) await recordEvent(tx, scope, "plays.linked", { playerId: memberId, count });
    return count;
  });
}
