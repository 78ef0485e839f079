import { compact, noop, range, uniq } from "es-toolkit";
import { Refusal } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { digest } from "../../common/secrets.ts";
import { importedGame, type ImportedGame } from "../imported-games.ts";
import { idIn, isYes, splitAt, textIn, wholeNumberIn } from "../reading/cells.ts";
import { checkGarbled, cleanCell, GARBLED_AT_SOURCE } from "../reading/clean-text.ts";
import type { Remark } from "../reading/findings.ts";
import { minutesIn } from "../reading/game-facts.ts";
import type { Row } from "../reading/table.ts";
import { gameNameIn, quantityIn, type Owner, type RawPlay } from "./imported-plays.ts";
import { dayIn, timeIn, type DateOrder } from "./log-dates.ts";
import type { LogField } from "./log-headers.ts";
import type { LogLayout } from "./log-layout.ts";
import { giveScores, giveWins, isOwnersEntry, listedIn, winIn, type Entry } from "./log-results.ts";
import type { Seat } from "./log-seats.ts";

/** The download puts an apostrophe before a text that a spreadsheet would run. */
const BEFORE_FORMULA = /^'(?=[-=+@＝＋－＠\t\r])/;
/** Under the header "Time", `1:30` is a length and `19:30` a time of day. */
const LENGTH_NOT_TIME = /^0?[0-5][:h]\d\d(:\d\d)?$/;

function placeIn(cell: string): string {
  return cell.replace(/^#|(?<=\d)(st|nd|rd|th|\.|º)$/gi, "");
}

/** Reads the plays of one log, in the order of its rows. */
export class LogReader {
  private readonly countsByKey = new Map<string, number>();
  private lastDate = "";
  private remark: Remark = noop;

  constructor(
    private readonly layout: LogLayout,
    private readonly owner: Owner,
    private readonly dateOrder: DateOrder,
    private readonly isEncodingInDoubt: boolean,
  ) {}

  /** Takes the rows of one play, and throws a Refusal for a bad one. */
  read(rows: Row[], remark: Remark): RawPlay | null {
    this.remark = remark;
    const valuesOf = (field: LogField): string[] => uniq(compact(rows.map((row) => this.cell(row, field))));
    const first = (field: LogField): string => valuesOf(field)[0] ?? "";
    const quantity = quantityIn(first("quantity"));
    if (quantity === 0) return null;
    const clock = LENGTH_NOT_TIME.test(first("time")) ? undefined : timeIn(first("time"));
    const date = this.dateOf(first("date"), clock);
    const [id, year] = [idIn(first("id")), wholeNumberIn(first("year"))];
    const facts = { name: gameNameIn(first("game")), year: year && Math.abs(year) <= 9999 ? year : null };
    const results = this.resultsOf(rows);
    return {
      keys: this.keysOf([date, facts.name, ...results.map(({ name }) => name).sort()], quantity),
      game: importedGame(facts, id && /^\d{1,18}$/.test(id) ? `bgg:${id}` : null),
      expansions: this.expansionsIn(first("expansions")),
      date,
      minutes: this.minutesOf(first("minutes") || (clock ? "" : first("time"))),
      note: valuesOf("note").join("\n"),
      location: valuesOf("location").join(", "),
      results,
    };
  }

  private cell(row: Row, field: LogField, position = this.layout.columns.get(field)): string {
    const cell = row.cells[position ?? -1] ?? "";
    if (checkGarbled(cell, field, this.isEncodingInDoubt)) this.remark(GARBLED_AT_SOURCE);
    return cleanCell(this.layout.isOwnExport ? cell.replace(BEFORE_FORMULA, "") : cell);
  }

  /** A log has no ids. So a play is known by its time, game and players, and by how many such came before it. */
  private keysOf(parts: string[], quantity: number): string[] {
    const key = digest(JSON.stringify(parts.map((part) => identityKey(part.slice(0, 250)))));
    const earlier = this.countsByKey.get(key) ?? 0;
    this.countsByKey.set(key, earlier + quantity);
    return range(earlier, earlier + quantity).map((index) => `log:${key}:${index}`);
  }

  private dateOf(cell: string, clock: string | undefined): string {
    if (cell !== "") this.lastDate = cell;
    else if (this.lastDate !== "") this.remark("A play has no date, and was given that of the play above it");
    const time = clock ?? timeIn(this.lastDate);
    return dayIn(this.lastDate, this.dateOrder, this.owner.now) + (time ? `T${time}` : "");
  }

  /** Gives back a cell that is no length, for which the play then gets a remark. */
  private minutesOf(cell: string): unknown {
    try {
      return minutesIn(cell);
    } catch (error) {
      if (error instanceof Refusal) return cell;
      throw error;
    }
  }

  private expansionsIn(cell: string): ImportedGame[] {
    const { isOwnExport } = this.layout;
    const isFlag = !isOwnExport && winIn(cell) !== undefined;
    if (isFlag && isYes(cell)) this.remark("A play had an expansion that it does not name, which is left out");
    const names = isFlag ? [] : splitAt(isOwnExport ? /\n/ : /[;|\n]|, /, cell);
    return names.map((name) => importedGame({ name: gameNameIn(name), isExpansion: isOwnExport ? null : true }));
  }

  /** Few scores have three decimals, and much of the world groups thousands with a point. */
  private scoreOf({ score }: Entry): string {
    if (this.layout.isOwnExport || !/^-?[1-9]\d{0,2}(\.\d{3})+$/.test(score)) return score;
    this.remark("A point in a score was taken to group thousands", score);
    return score.replaceAll(".", "");
  }

  /** Returns nothing for a seat that is empty in this row. */
  private entryAt(row: Row, { columns, name: header, place }: Seat): Entry[] {
    const cell = (field: LogField): string => this.cell(row, field, columns.get(field) ?? -1);
    const [name, username, score] = [header ?? cell("players"), cell("username"), cell("score")];
    if (textIn(header ? score : name || username || score) === null && !this.layout.isOwnExport) return [];
    const isOwner =
      isOwnersEntry(this.owner, username) || (isOwnersEntry(this.owner, name) && !this.layout.hasOwnersUsername);
    // A person's column may hold only a tick or a mark for the winner.
    const isMark = header !== undefined && /^\D+$/.test(score) && winIn(score) !== undefined;
    return [
      {
        isOwner,
        name: name || username,
        score: isMark ? "" : score,
        place: place ?? placeIn(cell("place")),
        team: cell("team"),
        isWinner: isMark ? !isYes(score) && winIn(score) === true : winIn(cell("winner")) === true,
      },
    ];
  }

  private resultsOf(rows: Row[]): Entry[] {
    const { columns, seats, hasRowPerPlayer } = this.layout;
    const { owner, remark } = this;
    const [row] = rows as [Row];
    const entries = hasRowPerPlayer
      ? rows.flatMap((own) => this.entryAt(own, { columns }))
      : [...seats.flatMap((seat) => this.entryAt(row, seat)), ...listedIn(this.cell(row, "players"), owner)];
    const winners = uniq(rows.map((own) => this.cell(own, "winner")));
    const namesWinners = winners.some((cell) => winIn(cell) === undefined);
    const isByPlace = seats.some(({ place }) => place !== undefined);
    const mayAdd = entries.length === 0 || isByPlace;
    entries.push(...listedIn(this.cell(row, "opponents"), owner));
    // A log that lists no one, or only the others, is about its owner.
    if (mayAdd && !isByPlace && (!namesWinners || (columns.has("opponents") && !this.layout.listsLosers)))
      entries.unshift({ isOwner: true, name: "", score: "", isWinner: false });
    for (const cell of winners)
      if (!hasRowPerPlayer || winIn(cell) === undefined) giveWins(entries, cell, mayAdd, owner, remark);
    if (!hasRowPerPlayer) {
      giveScores(entries, this.cell(row, "score"), owner, remark);
      const own = entries.find(({ isOwner }) => isOwner);
      if (own) own.place ||= placeIn(this.cell(row, "place"));
    }
    const hasWinner = entries.some(({ isWinner }) => isWinner);
    return entries.map((entry) => ({
      ...entry,
      score: this.scoreOf(entry),
      place: entry.place || (isByPlace && entry.isWinner ? 1 : null),
      isWinner: entry.isWinner || (!hasWinner && !columns.has("winner") && Number(entry.place) === 1),
    }));
  }
}
