import type { Database } from "../db/database.ts";
import { identityOf } from "../domain/games/game-fields.ts";
import { canComplete, type KnownGame } from "./complete-game.ts";
import { selectKnownGames } from "./import.sql.ts";
import type { ImportedGame, PackedGames } from "./imported-games.ts";
import { unpack } from "./packed.ts";

const MAX_LISTED_DOUBTS = 20;

/** Tells which of a file's games the catalogue has. They are named by their identities in the file. */
export class Matches {
  /** Holds the id of each game that it has. */
  readonly known = new Map<string, number>();
  /** Holds the id of each game that the file could complete. */
  readonly incomplete = new Map<string, number>();
  readonly warnings: string[] = [];
  private readonly taken = new Set<number>();

  isTaken(game: KnownGame): boolean {
    return this.taken.has(game.id);
  }

  add(imported: ImportedGame, game: KnownGame): void {
    const { identity } = imported;
    this.known.set(identity, game.id);
    if (!this.isTaken(game) && canComplete(game, imported)) this.incomplete.set(identity, game.id);
    this.taken.add(game.id);
  }
}

/** Lists the identities that a game would have if it had been read with less, the most complete first. */
function poorerIdentities({ name, developer, year, identity, otherDevelopers }: ImportedGame): string[] {
  if (!otherDevelopers) return [];
  const developers = [...new Set([developer, ...otherDevelopers, null])];
  const years = [...new Set([year, null])];
  return years
    .flatMap((someYear) => developers.map((someone) => identityOf({ name, developer: someone, year: someYear })))
    .filter((other) => other !== identity);
}

export async function findGames(db: Database, keys: string[]): Promise<Map<string, KnownGame>> {
  const games = keys.length === 0 ? [] : await db.query(selectKnownGames(keys));
  return new Map(games.map((game) => [game.key, game]));
}

/** A game that was given a year after its import may be this one, or another of the same name. */
function doubtOf({ name, year }: ImportedGame, game: KnownGame): string | undefined {
  if (year === null || game.year === null || year === game.year) return undefined;
  const taken = `${JSON.stringify(name)} of ${year} was taken for the catalogue's game of ${game.year}`;
  return `${taken}, which was imported with no year. If it is another game, add it by hand.`;
}

/**
 * Finds the file's games in the catalogue. A game with no id also matches one that was stored without its year or its
 * developer. All exact matches come first, and each stored game stands for one such row, so that a remake is still added.
 */
export async function matchGames(db: Database, games: PackedGames): Promise<Matches> {
  const matches = new Matches();
  let hasPoorer = false;
  for await (const batch of unpack(games)) {
    const found = await findGames(
      db,
      batch.map(({ identity }) => identity),
    );
    for (const imported of batch) {
      const game = found.get(imported.identity);
      if (game) matches.add(imported, game);
      else hasPoorer ||= imported.otherDevelopers !== undefined;
    }
  }
  if (!hasPoorer) return matches;
  for await (const batch of unpack(games)) {
    const open = batch.filter(({ identity }) => !matches.known.has(identity));
    const keys = new Map(open.map((imported) => [imported, poorerIdentities(imported)]));
    const found = await findGames(db, [...keys.values()].flat());
    for (const [imported, identities] of keys) {
      const game = identities.flatMap((key) => found.get(key) ?? []).find((some) => !matches.isTaken(some));
      if (!game) continue;
      matches.add(imported, game);
      const doubt = doubtOf(imported, game);
      if (doubt && matches.warnings.length < MAX_LISTED_DOUBTS) matches.warnings.push(doubt);
    }
  }
  return matches;
}
