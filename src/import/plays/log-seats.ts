import { sortBy } from "es-toolkit";
import { identityKey } from "../../common/fold.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import { textIn } from "../reading/cells.ts";
import type { Columns } from "../reading/columns.ts";
import { headerKey } from "../reading/header-row.ts";
import type { Row } from "../reading/table.ts";
import { isOwnersName, type Owner } from "./imported-plays.ts";
import { PLAY_LOG, PLAYER, type LogField } from "./log-headers.ts";
import { entriesIn, winIn } from "./log-results.ts";
import { scoreIn } from "./scores.ts";

// A log with a row for each play may give each player columns of their own: numbered, by place, or headed by their name.

const SEAT_FIELDS = ["players", "username", "winner", "score", "place", "team"] as const;

type SeatField = (typeof SEAT_FIELDS)[number];

/** Holds the columns of one player, or of a team whose one cell lists its players. A header may itself give their name or their place. */
export interface Seat {
  columns: Columns<LogField>;
  name?: string;
  place?: number;
  /** A cell of winners may name the seat by this. */
  number?: number;
}

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
const BY_PLACE = new RegExp(`^(?:(\\d\\d?)(?:st|nd|rd|th)|(${ORDINALS.join("|")}))(?:place)?(\\D*)$`);
const NUMBERED = /^(\D+)(\d\d?)(\D*)$/;
const AROUND_FIELD = new RegExp(`^(${PLAYER}|p$)|(${PLAYER})$`);
const NO_PERSON =
  /^(id|no|nr|n|year|month|week(day)?|rating|rounds?|total|sum|average|elo|fun|weight|age|(game)?count)?$|player|score|win/;

function seatFieldOf(key: string): SeatField | undefined {
  return key === ""
    ? "players"
    : SEAT_FIELDS.find((field) => PLAY_LOG.headers[field].some((header) => header.test(key)));
}

/** Reads a header such as "Player 2", "Score 2", "P2 win" or "2nd place". */
function numberedIn(key: string): { number: number; field: SeatField; isPlace: boolean } | undefined {
  const [, digits, ordinal = "", suffix] = BY_PLACE.exec(key) ?? [];
  const [, before = "", number, after] = NUMBERED.exec(key) ?? [];
  if (suffix === undefined && after === undefined) return undefined;
  // The first player is the one who began.
  if (suffix === "player") return undefined;
  const field = seatFieldOf(suffix ?? before.replace(AROUND_FIELD, "") + after);
  const isPlace = suffix !== undefined;
  return field && { number: Number(isPlace ? (digits ?? ORDINALS.indexOf(ordinal) + 1) : number), field, isPlace };
}

export function numberedSeats(headers: string[]): Seat[] {
  const seats = new Map<number, Seat>();
  let latest: Seat | undefined;
  const keys = headers.map(headerKey);
  const scoreKeys = keys.filter((key) => seatFieldOf(key) === "score");
  for (const [position, key] of keys.entries()) {
    const found = numberedIn(key);
    if (found) {
      const { number, field, isPlace } = found;
      latest = getOrCreate(seats, number, () => ({
        columns: new Map(),
        ...(isPlace ? { place: number } : { number }),
      }));
      if (!latest.columns.has(field)) latest.columns.set(field, position);
    } else if (latest && !latest.columns.has("score") && scoreKeys.length > 1 && scoreKeys.includes(key)) {
      // Each player is followed by a plain "Score".
      latest.columns.set("score", position);
    }
  }
  return sortBy([...seats], [([number]) => number]).flatMap(([, seat]) =>
    seat.columns.has("players") || seat.columns.has("team") ? seat : [],
  );
}

/** Takes the free columns of scores or ticks for people, if one of them is headed by a winner's name or the owner's. */
export function namedSeats(headers: string[], rows: Row[], columns: Columns<LogField>, owner: Owner): Seat[] {
  const valuesAt = (position = -1): string[] => rows.flatMap(({ cells }) => textIn(cells[position] ?? "") ?? []);
  const winners = new Set(
    valuesAt(columns.get("winner"))
      .flatMap(entriesIn)
      .map(({ name }) => identityKey(name)),
  );
  const isKnown = (name: string): boolean => winners.has(identityKey(name)) || isOwnersName(owner, name);
  const mayBePerson = headers.map((name, position) => {
    if ([...columns.values()].includes(position) || NO_PERSON.test(headerKey(name))) return false;
    const values = valuesAt(position);
    return isKnown(name) || values.every((cell) => winIn(cell) !== undefined || scoreIn(cell) !== undefined);
  });
  // People's columns stand side by side, so a number elsewhere is something else.
  const known = headers.flatMap((name, position) => (mayBePerson[position] && isKnown(name) ? position : []));
  const isBeside = (position: number, other: number): boolean =>
    mayBePerson.slice(Math.min(position, other), Math.max(position, other) + 1).every(Boolean);
  return headers.flatMap((name, position) =>
    known.some((other) => isBeside(position, other)) ? { name, columns: new Map([["score" as const, position]]) } : [],
  );
}
