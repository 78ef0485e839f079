import { identityKey } from "../../common/fold.ts";
import { isYes, splitAt, textIn } from "../reading/cells.ts";
import type { Remark } from "../reading/findings.ts";
import { isOwnersName, type Owner, type RawResult } from "./imported-plays.ts";

const MAX_LIST_LENGTH = 12_000;
/** A mark in brackets, as in `Wren (1,250)`, parts no names. */
const BETWEEN_NAMES = /(?:[,;/|&\n]| \+ |(?<=\p{L})\+| (?:and|vs\.?|und|et|y|e|en) )(?![^()]{0,60}\))/u;
const BETWEEN_SCORES = /[,;/|:\n]|(?<=\d) ?[-–] ?(?=\d)/;
const WITH_SCORE = /^(.+?) ?(?:\((.*)\)|(?:[:=]| [-–] ) ?(.*))$/s;
const WON =
  /^(w|wins?|won|winner|victory|success|gagné|victoire|gewonnen|sieg|victoria|vitória|vittoria|wygrana|\*|🏆)$/i;
const NOT_WON =
  /^(0|n|no|false|l|loss|lost|lose|defeat|(the )?game|no ?(one|body|winner)|non|faux|perdu|nein|falsch|verloren|derrota|não|falso|nee|nie)$/i;
const ALL_WON = /^(all|every(one|body)|(the )?players|team|us|we|both|co-?op|tous|alle|todos|tutti|wszyscy)$/i;
const ONESELF = /^(me|myself|moi|ich|yo|eu|io|ik)$/i;

export type Entry = RawResult & { name: string; score: string; team?: string };

/** Reads a list such as `Wren (41), Otto: 38 and Pia`. */
export function entriesIn(cell: string): Pick<Entry, "name" | "score" | "isWinner">[] {
  return splitAt(BETWEEN_NAMES, cell.slice(0, MAX_LIST_LENGTH)).map((text) => {
    const [, name = text, inBrackets, score = inBrackets ?? ""] = WITH_SCORE.exec(text.slice(0, 500)) ?? [];
    const isWinner = WON.test(score) || name.endsWith("*");
    return { name: name.replace(/ ?\*$/, ""), score: WON.test(score) ? "" : score, isWinner };
  });
}

export function isOwnersEntry(owner: Owner, name: string): boolean {
  return ONESELF.test(name) || isOwnersName(owner, name);
}

export function listedIn(cell: string, owner: Owner): Entry[] {
  return entriesIn(cell).map((entry) => ({ ...entry, isOwner: isOwnersEntry(owner, entry.name) }));
}

/** Returns undefined for a cell that says neither, and so may name the winners. */
export function winIn(cell: string): boolean | undefined {
  if (textIn(cell) === null || NOT_WON.test(cell)) return false;
  return WON.test(cell) || (isYes(cell) && !(Number(cell) > 1)) || undefined;
}

/** A cell of winners or scores may give only a first name. */
function findNamed(entries: Entry[], { name, isOwner }: Entry): Entry | undefined {
  const key = identityKey(name);
  const [byFirstName, ...others] = entries.filter((entry) => identityKey(entry.name).startsWith(`${key} `));
  const exact = entries.find((entry) => identityKey(entry.name) === key || (isOwner && entry.isOwner));
  return exact ?? (others.length === 0 ? byFirstName : undefined);
}

/** Applies a cell that holds the scores of a whole play, by name or in the players' order. */
export function giveScores(entries: Entry[], cell: string, owner: Owner, remark: Remark): void {
  if (textIn(cell) === null) return;
  const named = listedIn(cell, owner);
  const scores = entries.length === 1 ? [cell] : splitAt(BETWEEN_SCORES, cell.slice(0, MAX_LIST_LENGTH));
  if (named.every(({ name, score }) => score !== "" && /\p{L}/u.test(name))) {
    for (const given of named) {
      const entry = findNamed(entries, given);
      if (entry) entry.score = given.score;
      else entries.push(given);
    }
  } else if (scores.length === entries.length) {
    for (const [index, entry] of entries.entries()) entry.score = scores[index] ?? "";
  } else remark("It is not clear whose a score is, so it is left out", cell);
}

/** Applies a cell that names the winners of a whole play. With `mayAdd`, it may name someone who is listed nowhere else. */
export function giveWins(entries: Entry[], cell: string, mayAdd: boolean, owner: Owner, remark: Remark): void {
  if (cell === "") return;
  const whole = findNamed(entries, { name: cell, score: "", isOwner: false, isWinner: true });
  const won = whole ? undefined : winIn(cell);
  if (won === false) return;
  if (won || ALL_WON.test(cell)) {
    const own = entries.filter(({ isOwner }) => won && isOwner);
    if (won && entries.length > 1)
      remark(`A win names no one, and was taken as ${own.length > 0 ? "yours" : "everyone's"}`);
    for (const entry of own.length > 0 ? own : entries) entry.isWinner = true;
    return;
  }
  for (const winner of whole ? [whole] : listedIn(cell, owner)) {
    const team = entries.filter((entry) => entry.team && identityKey(entry.team) === identityKey(winner.name));
    const found = findNamed(entries, winner);
    if (found) Object.assign(found, { isWinner: true, score: found.score || winner.score });
    else if (team.length > 0) for (const entry of team) entry.isWinner = true;
    else if (winner.isOwner || (mayAdd && !/^(tied?|draw)$/i.test(winner.name)))
      entries.unshift({ ...winner, isWinner: true });
    else remark("A winner is not among the play's players, and is left out", winner.name);
  }
}
