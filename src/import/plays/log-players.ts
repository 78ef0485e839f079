import { differenceBy, uniq } from "es-toolkit";
import { identityKey } from "../../common/fold.ts";
import { isYes, textIn } from "../reading/cells.ts";
import type { Remark } from "../reading/findings.ts";
import { headerKey } from "../reading/header-row.ts";
import type { Row } from "../reading/table.ts";
import type { Owner } from "./imported-plays.ts";
import type { LogField } from "./log-headers.ts";
import type { LogLayout } from "./log-layout.ts";
import { giveScores, giveWins, isOwnersEntry, listedIn, winIn, type Entry } from "./log-results.ts";
import type { Seat } from "./log-seats.ts";

const ABSENT = /^(n|no|false)$/i;
const SEAT_NUMBER = /^(?:player|team|p)?(\d\d?)$/;
const GROUPED_BY_POINTS = /^-?[1-9]\d{0,2}(\.\d{3})+$/;

export interface PlayContext {
  layout: LogLayout;
  owner: Owner;
  remark: Remark;
  cellOf: (row: Row, field: LogField, columns?: Seat["columns"]) => string;
}

function placeIn(cell: string): string {
  return cell.replace(/^#|(?<=\d)(st|nd|rd|th|\.|º)$/gi, "");
}

/** Returns nothing for a seat that is empty in this row. */
function entriesAt(row: Row, { columns, name: header, place }: Seat, { layout, owner, cellOf }: PlayContext): Entry[] {
  const cell = (field: LogField): string => cellOf(row, field, columns);
  const [name, username, score] = [header ?? cell("players"), cell("username"), cell("score")];
  const shared = { score, place: place ?? placeIn(cell("place")), isWinner: winIn(cell("winner")) === true };
  if (!header && !columns.has("players")) {
    const team = layout.headers[columns.get("team") ?? -1];
    return listedIn(cell("team"), owner).map((entry) => ({ ...entry, ...shared, team }));
  }
  const isEmpty = header ? textIn(score) === null || ABSENT.test(score) : textIn(name || username || score) === null;
  if (isEmpty && !layout.isOwnExport) return [];
  const isOwner = isOwnersEntry(owner, username) || (isOwnersEntry(owner, name) && !layout.hasOwnersUsername);
  // A person's column may hold only a tick, or a mark for a win or a loss.
  const isMark = header !== undefined && /^\D+$/.test(score) && winIn(score) !== undefined;
  const mark = isMark && { score: "", isWinner: !isYes(score) && winIn(score) === true };
  return [{ ...shared, isOwner, name: name || username, team: cell("team"), ...mark }];
}

/** Reads the one row of a play. */
function entriesOfRow(row: Row, context: PlayContext): Entry[] {
  const { layout, owner, remark, cellOf } = context;
  const { columns, seats, headers, listsLosers } = layout;
  const winners = cellOf(row, "winner");
  const isFlag = /^(won|wins?|iswinner|result)$/.test(headerKey(headers[columns.get("winner") ?? -1] ?? ""));
  const [, number] = (!isFlag && SEAT_NUMBER.exec(headerKey(winners))) || [];
  const winningSeat = seats.find((seat) => seat.number === Number(number));
  const seated = seats.flatMap((seat) =>
    entriesAt(row, seat, context).map((entry) => (seat === winningSeat ? { ...entry, isWinner: true } : entry)),
  );
  const listed = listedIn(cellOf(row, "players"), owner);
  const entries = [...seated, ...differenceBy(listed, seated, ({ name }) => identityKey(name))];
  const isByPlace = seats.some(({ place }) => place !== undefined);
  const mayAdd = entries.length === 0 || isByPlace;
  entries.push(...listedIn(cellOf(row, "opponents"), owner));
  // A log that lists no one, or only the others, is about its owner.
  if (mayAdd && !isByPlace && (winIn(winners) !== undefined || (columns.has("opponents") && !listsLosers)))
    entries.unshift({ isOwner: true, name: "", score: "", isWinner: false });
  if (!winningSeat) giveWins(entries, winners, mayAdd, owner, remark);
  giveScores(entries, cellOf(row, "score"), owner, remark);
  for (const entry of entries)
    entry.place ||= isByPlace && entry.isWinner ? 1 : entry.isOwner ? placeIn(cellOf(row, "place")) : null;
  return entries;
}

function entriesOfRows(rows: Row[], context: PlayContext): Entry[] {
  const { layout, owner, remark, cellOf } = context;
  const entries = rows.flatMap((row) => entriesAt(row, { columns: layout.columns }, context));
  for (const cell of uniq(rows.map((row) => cellOf(row, "winner"))))
    if (winIn(cell) === undefined) giveWins(entries, cell, entries.length === 0, owner, remark);
  return entries;
}

/** Few scores have three decimals, and much of the world groups thousands with a point. */
function scoreOf({ score }: Entry, { layout, remark }: PlayContext): string {
  if (layout.isOwnExport || !GROUPED_BY_POINTS.test(score)) return score;
  remark("A point in a score was taken to group thousands", score);
  return score.replaceAll(".", "");
}

/** Reads who took part in a play, and how they did. */
export function playersOf(rows: Row[], context: PlayContext): Entry[] {
  const { hasRowPerPlayer, columns } = context.layout;
  const entries = hasRowPerPlayer ? entriesOfRows(rows, context) : entriesOfRow(rows[0] as Row, context);
  const isWonByPlace = !columns.has("winner") && !entries.some(({ isWinner }) => isWinner);
  return entries.map((entry) => ({
    ...entry,
    score: scoreOf(entry, context),
    isWinner: entry.isWinner || (isWonByPlace && Number(entry.place) === 1),
  }));
}
