import { groupBy, intersection, isEqual } from "es-toolkit";
import { searchKey } from "../../common/fold.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import { unpack, type Packed } from "../packed.ts";
import type { ImportedPlay } from "./imported-plays.ts";
import { selectKnownPlays, selectPlaysOfDays, type PlayOfDay, type StoredPlay } from "./store-plays.sql.ts";

/** These programs give each play an id, so two of one program's plays are never the same. */
const SOURCE_WITH_IDS = /^(bgg|bgstats):/;

/** Tells which of a file's plays are stored already. They are named by their keys in the file. */
export class PlayMatches {
  readonly known = new Set<string>();
  /** Holds the id of each stored play that the file could complete. */
  readonly incomplete = new Map<string, { id: number; lacksExpansions: boolean }>();
  /** These seem to be stored under another key, or none. */
  readonly repeats: Pick<ImportedPlay, "day" | "gameName">[] = [];
  readonly takenIds = new Set<number>();

  constructor(private readonly playerId: number) {}

  add(play: ImportedPlay, stored: StoredPlay): void {
    this.known.add(play.importKey);
    // Any other play is seen by the whole club, or is not this member's to change.
    if (stored.loggedById !== this.playerId || stored.importKey === null) return;
    const lacksExpansions = !stored.hasExpansions && play.expansions.length > 0;
    const lacksName = stored.note === play.comment && play.note !== play.comment;
    if (lacksExpansions || lacksName || (stored.location === null && play.location !== null))
      this.incomplete.set(play.importKey, { id: stored.id, lacksExpansions });
  }
}

function scoresOf({ results }: Pick<PlayOfDay, "results">): number[] {
  return results.flatMap(({ score }) => score ?? []).sort();
}

function firstNamesOf({ results }: Pick<PlayOfDay, "results">): string[] {
  return results.flatMap(({ name }) => (name ? searchKey(name.split(" ")[0] ?? "") : []));
}

/** Takes plays of one game on one day. Either may say less than the other, but neither may contradict it. */
function mayBeSamePlay(play: ImportedPlay, stored: PlayOfDay): boolean {
  const [source] = SOURCE_WITH_IDS.exec(play.importKey) ?? [];
  if (source && stored.importKey?.startsWith(source)) return false;
  const [one = [], other = []] = [play, stored].map(scoresOf);
  const [names = [], otherNames = []] = [play, stored].map(firstNamesOf);
  const sizes = [play.results.length, stored.results.length];
  return (
    (sizes.includes(1) || sizes[0] === sizes[1]) &&
    (one.length === 0 || other.length === 0 || isEqual(one, other)) &&
    (names.length === 0 || otherNames.length === 0 || intersection(names, otherNames).length > 0)
  );
}

/** Finds a file's plays among the caller's: by their keys, and then by their game, day and results. */
export async function matchPlays(
  scope: Scope,
  plays: Packed<ImportedPlay>,
  gameIds: Map<string, number>,
  addsRepeats: boolean,
): Promise<PlayMatches> {
  const { id: playerId } = actorOf(scope);
  const matches = new PlayMatches(playerId);
  for await (const batch of unpack(plays)) {
    const byKey = new Map<string | null, ImportedPlay>(batch.map((play) => [play.importKey, play]));
    for (const stored of await scope.db.query(
      selectKnownPlays(
        playerId,
        batch.map(({ importKey }) => importKey),
      ),
    )) {
      matches.add(byKey.get(stored.importKey) as ImportedPlay, stored);
      matches.takenIds.add(stored.id);
    }
  }
  for await (const batch of unpack(plays)) {
    const open = batch.filter(({ importKey, game }) => !matches.known.has(importKey) && gameIds.has(game));
    const days = Object.values(groupBy(open, ({ game, day }) => `${game} ${day.name}`)) as [
      ImportedPlay,
      ...ImportedPlay[],
    ][];
    if (days.length === 0) continue;
    const spans = days.map(([{ game, day }]) => ({ gameId: gameIds.get(game) as number, from: day.from, to: day.to }));
    const bySlot = groupBy(await scope.db.query(selectPlaysOfDays(playerId, spans)), ({ slot }) => slot);
    for (const [index, ofDay] of days.entries()) {
      for (const play of ofDay) {
        const stored = bySlot[index + 1]?.find((some) => !matches.takenIds.has(some.id) && mayBeSamePlay(play, some));
        if (!stored) continue;
        matches.takenIds.add(stored.id);
        matches.repeats.push({ day: play.day, gameName: play.gameName });
        if (!addsRepeats) matches.add(play, stored);
      }
    }
  }
  return matches;
}
