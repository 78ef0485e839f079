import { uniq } from "es-toolkit";
import { Refusal } from "../common/errors.ts";
import { actorOf, type Scope } from "../domain/core/scope.ts";
import { refuseTooManyPlays } from "../domain/plays/plays.ts";
import type { StoreOptions } from "./import-games.ts";
import { MEMBER_LIMITS } from "./limits.ts";
import { matchGames, type Matches } from "./match-games.ts";
import { inTurn, limitToMember, storeGamesOfMember } from "./member-import.ts";
import type { NameMatch } from "./name-matches.ts";
import { unpack } from "./packed.ts";
import { describeUnclearDate } from "./plays/log-dates.ts";
import { matchPlays, type Mention, type PlayMatches } from "./plays/match-plays.ts";
import type { PlaysFileReport, PlaysOptions, PlaysReading } from "./plays/read-plays.ts";
import { storePlays } from "./plays/store-plays.ts";
import { readInWorker } from "./read-in-worker.ts";
import { requireReadable } from "./reading/columns.ts";

const PLAYS_IN_WARNING = 5;

/** Accounts for every play, as `rows = created + known + skipped + problemCount`. */
export interface PlaysReport extends PlaysFileReport {
  created: number;
  known: number;
  /** This many of the known plays gain a location, expansions or their entry's name. */
  completed: number;
  /** This many seem to be there already, from another file or logged by hand. */
  repeats: number;
  gamesCreated: number;
  matches: NameMatch[];
}

type Options = Omit<PlaysOptions, "owner"> & Omit<StoreOptions, "fillUnknown"> & { addRepeats?: boolean };

function requireClear(report: PlaysFileReport): void {
  requireReadable(report, report.headers.length > 0 ? ["game", "date"] : []);
  if (report.unclearDate !== null)
    throw new Refusal("BAD_USER_INPUT", "UNCLEAR_FILE", describeUnclearDate(report.unclearDate), {
      field: "dateOrder",
    });
}

function warnOf(plays: Mention[], what: string): string[] {
  const examples = plays.slice(0, PLAYS_IN_WARNING).map(({ gameName, day }) => `${gameName} on ${day.name}`);
  const more = plays.length > examples.length ? " and more" : "";
  return plays.length === 0 ? [] : [`${plays.length} of the plays ${what}: ${uniq(examples).join(", ")}${more}.`];
}

function warnOfRepeats({ repeats, doubtful }: PlayMatches, isAdding: boolean): string[] {
  const outcome = isAdding ? "may now count twice" : "are not added, so that they do not count twice";
  return [
    ...warnOf(repeats, `seem to be here already, from another file or logged by hand, and ${outcome}`),
    ...warnOf(
      doubtful,
      "have other results than a play of that game and day that is here. If they are the same, they will count twice",
    ),
  ];
}

/** Finds the plays to add, counts those whose game waits for an answer, and leaves out the games that none needs. */
async function sortOut(
  { plays, games }: PlaysReading,
  matches: Matches,
  stored: PlayMatches,
): Promise<{ newKeys: Set<string>; waiting: number }> {
  const [newKeys, needed] = [new Set<string>(), new Set<string>()];
  for await (const batch of unpack(plays)) {
    for (const { importKey, game, expansions } of batch) {
      if ([game, ...expansions].some((identity) => matches.leftOut.has(identity))) stored.incomplete.delete(importKey);
      else if (!stored.known.has(importKey)) {
        newKeys.add(importKey);
        needed.add(game);
      }
      if (newKeys.has(importKey) || stored.incomplete.has(importKey))
        for (const identity of expansions) needed.add(identity);
    }
  }
  // A game whose plays are all known may have been renamed since, and must not come back.
  for await (const batch of unpack(games))
    for (const { identity } of batch)
      if (!needed.has(identity) && !matches.known.has(identity)) matches.leftOut.add(identity);
  return { newKeys, waiting: plays.count - stored.known.size - newKeys.size };
}

/** Adds the caller's history. Its plays are unconfirmed and name no other member, so no one is notified. */
export function importPlays(scope: Scope, file: Buffer, options: Options): Promise<PlaysReport> {
  const { id, name, username, timeZone } = actorOf(scope);
  const { dryRun, match, addRepeats = false, ...choices } = options;
  return inTurn(scope, async () => {
    const owner = { id, names: [name, username], timeZone, now: scope.clock() };
    const reading = await readInWorker("plays", file, { ...choices, owner }, MEMBER_LIMITS);
    const { report, plays, games } = reading;
    if (!dryRun) requireClear(report);
    const matches = await matchGames(scope.db, games, match);
    const stored = await matchPlays(scope, plays, matches.known, addRepeats);

    const { newKeys, waiting } = await sortOut(reading, matches, stored);
    await limitToMember(scope, games, matches);
    await refuseTooManyPlays(scope.db.client, id, newKeys.size);

    let outcome = {
      created: newKeys.size,
      completed: stored.incomplete.size,
      gamesCreated: matches.countMissing(games),
    };
    if (!dryRun) {
      const { created: gamesCreated, gameIds } = await storeGamesOfMember(scope, games, matches);
      outcome = {
        ...(await storePlays(scope, plays, { newKeys, incomplete: stored.incomplete, gameIds })),
        gamesCreated,
      };
    }
    return {
      ...report,
      ...outcome,
      known: plays.count - waiting - outcome.created,
      skipped: report.skipped + waiting,
      repeats: stored.repeats.length,
      matches: matches.byName.list(),
      warnings: [...report.warnings, ...matches.byName.warnings(), ...warnOfRepeats(stored, addRepeats)],
    };
  });
}
