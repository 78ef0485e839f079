import { uniq } from "es-toolkit";
import { identityKey } from "../common/fold.ts";
import { getOrCreate } from "../common/get-or-create.ts";
import type { Database } from "../db/database.ts";
import { foreignIdOf, nameSearchOf } from "../domain/games/game-fields.ts";
import { NAME_ALIAS } from "../domain/games/games.sql.ts";
import { canComplete, type KnownGame } from "./complete-game.ts";
import { selectKeys, selectKnownGames, selectNamesakes, type Namesake } from "./import.sql.ts";
import type { ImportedGame, PackedGames } from "./imported-games.ts";
import { NameMatches } from "./name-matches.ts";
import { unpack } from "./packed.ts";
import { catalogueOf, developerKeyOf, mayBeSame, mayBeSameInList, type Traits } from "./same-game.ts";

/** Looking a game up costs far less than storing it. */
const BATCHES_PER_LOOKUP = 8;

/** The ids of any other come from a column that the user chose. */
const PUBLIC_CATALOGUES: unknown[] = ["bgg", "steam", "myludo"];

/** Of several games that fit a row, those that agree with it in these are taken. */
const TELLING: ((game: Traits) => unknown)[] = [
  ({ bggId }) => bggId,
  ({ year }) => year,
  developerKeyOf,
  ({ name }) => identityKey(name),
];

/** Tells which of a file's games the catalogue has. They are named by their identities in the file. */
export class Matches {
  /** Holds the id of each game that it has. */
  readonly known = new Map<string, number>();
  /** Holds the id of each game that the file could complete. */
  readonly incomplete = new Map<string, number>();
  /** These are not to be created. At first they are those that wait for the user's answer. */
  readonly leftOut = new Set<string>();
  /** These were found by name and have an id, which the game is to go by, so that a remake's id never lands on it too. */
  readonly newAliases = new Set<string>();
  /** Holds the row that first took each stored game by its name, or null where a row had its very identity. */
  private readonly takers = new Map<number, Traits | null>();

  constructor(readonly byName: NameMatches) {}

  /** A stored game stands for only one of a file's games, so that a remake is still added. */
  fits(imported: ImportedGame, game: Namesake): boolean {
    if (game.otherIds.some((identity) => catalogueOf({ identity }) === catalogueOf(imported))) return false;
    const hasOnlyName = !foreignIdOf(imported) && (imported.developer ?? imported.year) === null;
    if (!mayBeSame(imported, game) || (game.engine !== null && !hasOnlyName)) return false;
    return !this.takers.has(game.id) || mayBeSameInList(imported, this.takers.get(game.id) ?? game);
  }

  add(imported: ImportedGame, game: KnownGame, taker: Traits | null): void {
    this.known.set(imported.identity, game.id);
    if (taker && PUBLIC_CATALOGUES.includes(catalogueOf(imported))) this.newAliases.add(imported.identity);
    if (this.takers.has(game.id)) return;
    if (canComplete(game, imported)) this.incomplete.set(imported.identity, game.id);
    this.takers.set(game.id, taker);
  }

  countMissing({ count }: PackedGames): number {
    return count - this.known.size - this.leftOut.size;
  }
}

export async function findGames(db: Database, keys: string[]): Promise<Map<string, KnownGame>> {
  const games = keys.length === 0 ? [] : await db.query(selectKnownGames(keys));
  return new Map(games.map((game) => [game.key, game]));
}

/** Where the catalogue has far fewer keys than the file has games, reading them all spares most lookups. */
async function keyFilterFor(db: Database, { count }: PackedGames): Promise<(key: string) => boolean> {
  const limit = Math.floor(count / 10);
  const keys = limit === 0 ? [] : await db.query(selectKeys(limit));
  const all = new Set(keys.map(({ key }) => key));
  return keys.length < limit ? (key) => all.has(key) : () => true;
}

function likeliest(imported: ImportedGame, fitting: KnownGame[]): KnownGame[] {
  return TELLING.reduce((games, traitOf) => {
    const agreeing = games.filter((game) => traitOf(imported) !== null && traitOf(game) === traitOf(imported));
    return agreeing.length > 0 ? agreeing : games;
  }, fitting);
}

/** Yields each of the wanted games that has namesakes in the catalogue, with those. */
async function* withNamesakes(
  db: Database,
  games: PackedGames,
  wanted: Set<string>,
): AsyncGenerator<[ImportedGame, Namesake[]]> {
  if (wanted.size === 0) return;
  for await (const batch of unpack(games, BATCHES_PER_LOOKUP)) {
    const keys = new Map(
      batch.filter(({ identity }) => wanted.has(identity)).map((game) => [game, nameSearchOf(game.name)]),
    );
    if (keys.size === 0) continue;
    const byKey = new Map<string, Namesake[]>();
    for (const game of await db.query(selectNamesakes(uniq([...keys.values()]))))
      getOrCreate(byKey, game.key, () => []).push(game);
    for (const [imported, key] of keys) if (byKey.has(key)) yield [imported, byKey.get(key) ?? []];
  }
}

function matchByName(matches: Matches, imported: ImportedGame, namesakes: Namesake[]): void {
  const fitting = namesakes.filter((game) => matches.fits(imported, game));
  if (fitting.length === 0) return;
  const chosen = matches.byName.choose(imported, fitting, likeliest(imported, fitting));
  if (chosen === null) matches.leftOut.add(imported.identity);
  else if (chosen !== "new") matches.add(imported, chosen, imported);
}

/**
 * Finds the file's games in the catalogue: first by their identities, then by name and developer, and last by name alone.
 * Each of the `answers` has the form `key=id` or `key=new`.
 */
export async function matchGames(db: Database, games: PackedGames, answers: string[] = []): Promise<Matches> {
  const matches = new Matches(new NameMatches(answers));
  const mayBeKnown = await keyFilterFor(db, games);
  const open = new Set<string>();
  for await (const batch of unpack(games, BATCHES_PER_LOOKUP)) {
    const found = await findGames(db, batch.map(({ identity }) => identity).filter(mayBeKnown));
    for (const imported of batch) {
      const game = found.get(imported.identity);
      if (game) matches.add(imported, game, null);
      else if (mayBeKnown(NAME_ALIAS + nameSearchOf(imported.name))) open.add(imported.identity);
    }
  }

  const later = new Set<string>();
  for await (const [imported, namesakes] of withNamesakes(db, games, open)) {
    const developer = developerKeyOf(imported);
    if (developer && namesakes.some((game) => developerKeyOf(game) === developer))
      matchByName(matches, imported, namesakes);
    else later.add(imported.identity);
  }

  for await (const pair of withNamesakes(db, games, later)) matchByName(matches, ...pair);
  return matches;
}
