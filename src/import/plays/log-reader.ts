import { compact, noop, range, uniq } from "es-toolkit";
import { Refusal } from "../../common/errors.ts";
import { identityKey, searchKey } from "../../common/fold.ts";
import { digest } from "../../common/secrets.ts";
import { importedGame, type ImportedGame } from "../imported-games.ts";
import { idIn, isYes, splitAt, wholeNumberIn } from "../reading/cells.ts";
import { checkGarbled, cleanCell, GARBLED_AT_SOURCE } from "../reading/clean-text.ts";
import type { Remark } from "../reading/findings.ts";
import { minutesIn, withUnitOf } from "../reading/game-facts.ts";
import type { Row } from "../reading/table.ts";
import { gameNameIn, quantityIn, type Owner, type RawPlay } from "./imported-plays.ts";
import { dayIn, timeIn, type DateOrder } from "./log-dates.ts";
import type { LogField } from "./log-headers.ts";
import type { LogLayout } from "./log-layout.ts";
import { playersOf } from "./log-players.ts";
import { winIn } from "./log-results.ts";

/** The download puts an apostrophe before a text that a spreadsheet would run. */
const BEFORE_FORMULA = /^'(?=[-=+@＝＋－＠\t\r])/;
/** Under the header "Time", `1:30` is a length and `19:30` a time of day. */
const LENGTH_NOT_TIME = /^0?[0-5][:h]\d\d(:\d\d)?$/;

const DITTO = /^(["“”〃^]|''|ditto|idem)$/i;
const NO_EXPANSION = /^(base|core|vanilla)( game| set)?( only)?$/i;

/** Reads the plays of one log, in the order of its rows. */
export class LogReader {
  private readonly countsByKey = new Map<string, number>();
  private lastDate = "";
  private lastGame = "";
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
    const facts = { name: this.gameNameOf(first("game")), year: year && Math.abs(year) <= 9999 ? year : null };
    const results = playersOf(rows, { layout: this.layout, owner: this.owner, remark, cellOf: this.cell.bind(this) });
    return {
      keys: this.keysOf(
        [date, facts.name, ...results.map(({ name, score, isWinner }) => `${isWinner} ${score} ${name}`).sort()],
        quantity,
      ),
      game: importedGame(facts, id && /^\d{1,18}$/.test(id) ? `bgg:${id}` : null),
      expansions: this.expansionsIn(first("expansions"), facts.name),
      date,
      minutes: this.minutesOf(
        withUnitOf(this.headerOf("minutes"), first("minutes")) ||
          (clock ? "" : withUnitOf(this.headerOf("time"), first("time"))),
      ),
      note: valuesOf("note").join("\n"),
      location: valuesOf("location").join(", "),
      results,
    };
  }

  private cell(row: Row, field: LogField, columns = this.layout.columns): string {
    const cell = row.cells[columns.get(field) ?? -1] ?? "";
    if (checkGarbled(cell, field, this.isEncodingInDoubt)) this.remark(GARBLED_AT_SOURCE);
    return cleanCell(this.layout.isOwnExport ? cell.replace(BEFORE_FORMULA, "") : cell);
  }

  private headerOf(field: LogField): string | undefined {
    return this.layout.headers[this.layout.columns.get(field) ?? -1];
  }

  /** A log has no ids. So a play is known by its time, game and results, and by how many such came before it. */
  private keysOf(parts: string[], quantity: number): string[] {
    const key = digest(JSON.stringify(parts.map((part) => identityKey(part.slice(0, 250)))));
    const earlier = this.countsByKey.get(key) ?? 0;
    this.countsByKey.set(key, earlier + quantity);
    return range(earlier, earlier + quantity).map((index) => `log:${key}:${index}`);
  }

  private gameNameOf(cell: string): string {
    return (this.lastGame = gameNameIn(DITTO.test(cell) && !this.layout.isOwnExport ? this.lastGame : cell));
  }

  private dateOf(cell: string, clock: string | undefined): string {
    if (DITTO.test(cell)) cell = this.lastDate;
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

  /** A log calls an expansion "Seafarers", and another game may have one of that name too. */
  private expansionsIn(cell: string, game: string): ImportedGame[] {
    if (this.layout.isOwnExport) return splitAt(/\n/, cell).map((name) => importedGame({ name: gameNameIn(name) }));
    if (isYes(cell)) this.remark("A play had an expansion that it does not name, which is left out");
    const names = winIn(cell) === undefined && !isYes(cell) ? splitAt(/[;|\n]|, /, cell) : [];
    const base = searchKey(game.split(":")[0] ?? "");
    return names
      .filter((name) => !NO_EXPANSION.test(name))
      .map(gameNameIn)
      .map((name) =>
        importedGame({
          name: gameNameIn(searchKey(name).includes(base) ? name : `${game}: ${name}`),
          isExpansion: true,
        }),
      );
  }
}
