import type { Play, PlayResult } from "../../db/generated/client.ts";
import { queryIn } from "../../db/transaction.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction, inSteps } from "../core/transactions.ts";
import { updateSharing } from "./play-batches.sql.ts";
import { sidesOf, teamLetter } from "./play-fields.ts";

// A history was written for its owner alone. So an imported play's note, its location, and the names of its teams and of
// those with no account are hidden from everyone else, admins too, until its importer shares them.

const PLAYS_PER_STEP = 500;

export function seesDetails(viewer: { id: number }, { sharesDetails, loggedById }: Play): boolean {
  return sharesDetails || loggedById === viewer.id;
}

export function detailsSeenBy(viewer: { id: number }, play: Play): Pick<Play, "note" | "location"> {
  return seesDetails(viewer, play) ? play : { note: null, location: null };
}

export function resultsSeenBy<Result extends PlayResult>(
  viewer: { id: number },
  play: Play,
  results: Result[],
): Result[] {
  if (seesDetails(viewer, play)) return results;
  const teams = sidesOf(results.filter(({ team }) => team !== null));
  return results.map((result) => ({
    ...result,
    name: result.name && `Player ${result.position + 1}`,
    team: result.team && teamLetter(teams.findIndex((team) => team.includes(result))),
  }));
}

/** Returns how many plays changed. Those that are imported later start out hidden again. */
export async function shareImportedDetails(scope: Scope, isShared: boolean): Promise<number> {
  const count = await inSteps(scope, async (tx, { id }) => {
    const playIds = (await queryIn(tx, updateSharing(id, isShared, PLAYS_PER_STEP))).map((play) => play.id);
    if (playIds.length > 0) await recordEvent(tx, scope, "plays.changed", { playIds });
    return playIds.length;
  });
  return inPlayerTransaction(scope, () => Promise.resolve(count));
}
