import { conflict, type Refusal } from "../../common/errors.ts";
import { onViolation } from "../../db/failures.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { discardPlans } from "../../domain/core/plans.sql.ts";
import { recordEvent } from "../../domain/core/record-event.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { inPlayerTransaction } from "../../domain/core/transactions.ts";
import { unpack, type Packed } from "../packed.ts";
import type { Stored } from "../store-games.ts";
import type { ImportedPlay } from "./imported-plays.ts";
import type { PlayMatches } from "./match-plays.ts";
import { completePlays, insertExpansions, insertNewPlays } from "./store-plays.sql.ts";

interface Plan {
  newKeys: Set<string>;
  incomplete: PlayMatches["incomplete"];
  gameIds: Map<string, number>;
}

function catalogueChanged(): Refusal {
  return conflict("CATALOGUE_CHANGED", "The catalogue changed during the import. Try again.");
}

const refuseLostGame = onViolation({
  plays_gameId_fkey: catalogueChanged,
  play_expansions_gameId_fkey: catalogueChanged,
});

async function storeBatch(
  tx: Transaction,
  playerId: number,
  batch: ImportedPlay[],
  { newKeys, incomplete, gameIds }: Plan,
): Promise<Stored> {
  function idOf(identity: string): number {
    const gameId = gameIds.get(identity);
    if (gameId === undefined) throw catalogueChanged();
    return gameId;
  }
  const fresh = batch
    .filter(({ importKey }) => newKeys.has(importKey))
    .map((play) => ({ ...play, gameId: idOf(play.game) }));
  const created = fresh.length === 0 ? [] : await queryIn(tx, insertNewPlays(playerId, fresh));
  const completions = batch.flatMap(({ importKey, location, note, comment }) => {
    const id = incomplete.get(importKey)?.id;
    return id === undefined ? [] : { id, location, note, comment };
  });
  const completed = completions.length === 0 ? [] : await queryIn(tx, completePlays(completions));

  const idsByKey = new Map(created.map(({ id, importKey }) => [importKey, id]));
  const expansions = batch.flatMap(({ importKey, expansions: identities }) => {
    const stored = incomplete.get(importKey);
    const playId =
      idsByKey.get(importKey) ?? completed.find(({ id }) => stored?.lacksExpansions && id === stored.id)?.id;
    return playId === undefined ? [] : identities.map((identity) => ({ playId, gameId: idOf(identity) }));
  });
  if (expansions.length > 0) await queryIn(tx, insertExpansions(expansions));
  return { created: created.length, completed: completed.length };
}

/** Adds the new plays and completes the stored ones, in short transactions. */
export async function storePlays(scope: Scope, plays: Packed<ImportedPlay>, plan: Plan): Promise<Stored> {
  let [created, completed] = [0, 0];
  for await (const batch of unpack(plays)) {
    if (!batch.some(({ importKey }) => plan.newKeys.has(importKey) || plan.incomplete.has(importKey))) continue;
    const stored = await inPlayerTransaction(scope, async (tx, { id }) => {
      await queryIn(tx, discardPlans());
      const counts = await storeBatch(tx, id, batch, plan).catch(refuseLostGame);
      await recordEvent(tx, scope, "plays.imported", counts);
      return counts;
    });
    [created, completed] = [created + stored.created, completed + stored.completed];
  }
  return { created, completed };
}
