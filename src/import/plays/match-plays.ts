import { groupBy, intersection, isEqual } from "es-toolkit";
import { searchKey } from "../../common/fold.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import { unpack, type Packed } from "../packed.ts";
import type { ImportedPlay } from "./imported-plays.ts";
import { selectKnownPlays, selectPlaysOfDays, type PlayOfDay, type StoredPlay } from "./store-plays.sql.ts";

/** These programs give each play an id, so two of one program's plays are never the same. */
const SOURCE_WITH_IDS = /^(bgg|bgstats):/;

export type Mention = Pick<ImportedPlay, "day" | "gameName">;

/** Tells which of a file's plays are stored already. They are named by their keys in the file. */
export class PlayMatches {
  readonly known = new Set<string>();
  /** Holds the id of each stored play that the file could complete. */
  readonly incomplete = new Map<string, { id: number; lacksExpansions: boolean }>();
  /** These seem to be stored under another key, or none. */
  readonly repeats: Mention[] = [];
  /** These are new, though a stored play of their game and day is not in the file. One may correct the other. */
  readonly doubtful: Mention[] = [];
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

function firstNamesOf(results: PlayOfDay["results"]): string[] {
  return results.flatMap(({ name }) => (name ? searchKey(name.split(" ")[0] ?? "") : []));
}

/** Returns none if a winner may be anyone, as another member is whom the file has by a plain name. */
function winnersOf({ results }: Pick<PlayOfDay, "results">, ownId: number): string[] {
  const winners = results.filter(({ isWinner }) => isWinner);
  if (winners.some(({ playerId, name }) => playerId !== ownId && name === null)) return [];
  return [...firstNamesOf(winners), ...(winners.some(({ playerId }) => playerId === ownId) ? [""] : [])];
}

function isOfSameProgram({ importKey }: ImportedPlay, stored: StoredPlay): boolean {
  const [source] = SOURCE_WITH_IDS.exec(importKey) ?? [];
  return source !== undefined && (stored.importKey?.startsWith(source) ?? false);
}

/** Takes plays of one game on one day. Either may say less than the other, but neither may contradict it. */
function mayBeSamePlay(play: ImportedPlay, stored: PlayOfDay, ownId: number): boolean {
  function agree<Item>(
    listOf: (some: Pick<PlayOfDay, "results">) => Item[],
    test: (one: Item[], other: Item[]) => boolean,
  ): boolean {
    const [one, other] = [listOf(play), listOf(stored)];
    return one.length === 0 || other.length === 0 || test(one, other);
  }
  const overlap = (one: string[], other: string[]): boolean => intersection(one, other).length > 0;
  const sizes = [play.results.length, stored.results.length];
  return (
    (sizes.includes(1) || sizes[0] === sizes[1]) &&
    agree(scoresOf, isEqual) &&
    agree(({ results }) => firstNamesOf(results), overlap) &&
    agree((some) => winnersOf(some, ownId), overlap)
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
      const candidates = (bySlot[index + 1] ?? []).filter((stored) => !isOfSameProgram(ofDay[0], stored));
      const isFree = ({ id }: StoredPlay): boolean => !matches.takenIds.has(id);
      const others: Mention[] = [];
      for (const play of ofDay) {
        const stored = candidates.find((some) => isFree(some) && mayBeSamePlay(play, some, playerId));
        (stored ? matches.repeats : others).push({ day: play.day, gameName: play.gameName });
        if (stored) matches.takenIds.add(stored.id);
        if (stored && !addsRepeats) matches.add(play, stored);
      }
      matches.doubtful.push(...others.slice(0, candidates.filter(isFree).length));
    }
  }
  return matches;
}
