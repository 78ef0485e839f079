import { uniqBy } from "es-toolkit";
import { clip } from "../../common/clip.ts";
import { badInput } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { MAX_PAGE_SIZE } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { listGames, type Game } from "../../domain/games/game-reads.ts";
import type { Choice } from "./command.ts";
import { MAX_CHOICES } from "./protocol.ts";

/** A picked game's value has a prefix, since a game may be called 1830. */
const PICKED = /^id:(\d+)$/;

/** Matches what a suggestion adds to a game's name. */
const ADDITIONS = /…?( \(-?\d+\))?( #\d+)?$/;

/** With the year and the id, this stays within Discord's 100 characters. */
const MAX_NAME_LENGTH = 80;

function labelOf({ name, year }: Game): string {
  return clip(name, MAX_NAME_LENGTH) + (year === null ? "" : ` (${year})`);
}

function uniqueLabelOf(game: Game): string {
  return `${labelOf(game)} #${game.id}`;
}

/** The text may be a part of a name, or a whole suggestion. */
async function gamesFor(scope: Scope, text: string): Promise<Game[]> {
  const names = [...new Set([text, text.trim().replace(ADDITIONS, "")])];
  const pages = await Promise.all(
    names.map((name) => listGames(scope, { first: MAX_PAGE_SIZE, orderBy: "NAME", filter: { name } })),
  );
  return uniqBy(
    pages.flatMap(({ nodes }) => nodes),
    ({ id }) => id,
  );
}

export async function suggestGames(scope: Scope, typed: string): Promise<Choice[]> {
  const games = await gamesFor(scope, typed);
  const labels = games.map((game) => identityKey(labelOf(game)));
  return games.slice(0, MAX_CHOICES).map((game, index) => {
    const hasTwin = labels.some((label, other) => other !== index && label === labels[index]);
    return { name: hasTwin ? uniqueLabelOf(game) : labelOf(game), value: `id:${game.id}` };
  });
}

/** Discord sends a suggestion's value, or its name after a paste, or whatever was typed without picking one. */
export async function readGameId(scope: Scope, text: string): Promise<string> {
  const [, picked] = PICKED.exec(text) ?? [];
  if (picked) return picked;
  const games = await gamesFor(scope, text);
  for (const nameOf of [labelOf, uniqueLabelOf, ({ name }: Game) => name]) {
    const [game, namesake] = games.filter((each) => identityKey(nameOf(each)) === identityKey(text));
    if (game && !namesake) return String(game.id);
  }
  throw badInput("game", "must be picked from the suggestions");
}
