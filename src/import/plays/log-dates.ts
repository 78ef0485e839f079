import { once, range } from "es-toolkit";
import { DAY, MINUTE } from "../../common/clock.ts";
import { searchKey } from "../../common/fold.ts";
import { badCell } from "../reading/cells.ts";

export const DATE_ORDERS = ["dayFirst", "monthFirst", "yearFirst"] as const;

export type DateOrder = (typeof DATE_ORDERS)[number];

const MAX_LENGTH = 100;
const TIME =
  /(?<![\d:])(\d{1,2})(?:[:h](\d\d)(?::(\d\d)(?:\.\d+)?)?|(?= ?[ap]\.?m\b)) ?(?:([ap])\.?m\b\.?)?(?: ?(z|utc|[-+]\d\d:?\d\d))?/i;
/** A spreadsheet that has lost a date's format shows its days since this one. */
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

const monthNames = once(() =>
  ["en", "fr", "de", "es", "pt", "it", "nl", "pl"].flatMap((language) =>
    (["long", "short"] as const).flatMap((month) => {
      const format = new Intl.DateTimeFormat(language, { month, timeZone: "UTC" });
      const inDate = new Intl.DateTimeFormat(language, { day: "numeric", month, timeZone: "UTC" });
      return range(12).flatMap((index) =>
        [format, inDate].map((some): [string, number] => [
          searchKey(some.formatToParts(Date.UTC(2000, index)).find(({ type }) => type === "month")?.value ?? ""),
          index + 1,
        ]),
      );
    }),
  ),
);

/** The weekday comes first, and in French or Spanish may look like March. */
function namedMonthIn(text: string): number | undefined {
  const words = (text.match(/\p{L}{3,}/gu) ?? []).map(searchKey);
  return words.map((word) => monthNames().find(([name]) => name.startsWith(word))?.[1]).findLast(Boolean);
}

function plainText(cell: string): string {
  const text = cell.slice(0, MAX_LENGTH).normalize("NFKC");
  if (!/^\d{5}([.,]\d+)?$/.test(text)) return text;
  const minutes = Math.round((Number(text.replace(",", ".")) * DAY) / MINUTE);
  return new Date(SPREADSHEET_EPOCH + minutes * MINUTE).toISOString().slice(0, 16).replace("T00:00", "");
}

function withoutTime(cell: string): string {
  return plainText(cell).replace(TIME, " ").trim();
}

function numbersIn(text: string): number[] {
  return (text.match(/\d+/g) ?? []).map(Number);
}

/** Returns the order that a file's dates show, or else one of them that can be read in several, if there is any. */
export function dateOrderOf(cells: string[]): { order: DateOrder; unclearDate?: string } {
  const dates = cells.map(withoutTime).filter((text) => /(^|\s)\d\d?[-./ ]+\d\d?[-./ ]+\d/.test(text));
  const mayBeginWithYear = dates.find((text) => /^\d\d-\d\d-\d\d$/.test(text));
  if (mayBeginWithYear) return { order: "dayFirst", unclearDate: mayBeginWithYear };
  const numbers = dates.map(numbersIn);
  const [dayFirst = 0, monthFirst = 0] = [0, 1].map((at) => numbers.filter((parts) => (parts[at] ?? 0) > 12).length);
  if (dayFirst !== monthFirst) return { order: dayFirst > monthFirst ? "dayFirst" : "monthFirst" };
  // No one puts the month first between full stops.
  const unclearDate = dates.find(
    (text, index) => !/\d\. ?\d/.test(text) && numbers[index]?.[0] !== numbers[index]?.[1],
  );
  return { order: "dayFirst", unclearDate };
}

function partsOf(text: string, order: DateOrder): (number | undefined)[] {
  const numbers = numbersIn(text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3"));
  const [first = 0, second, third] = numbers;
  const month = namedMonthIn(text);
  if (numbers.length !== (month ? 2 : 3)) return [];
  if (month) return first > 31 ? [first, month, second] : [second, month, first];
  if (first > 31 || order === "yearFirst") return numbers;
  return order === "dayFirst" ? [third, second, first] : [third, first, second];
}

function padded(number: number | string): string {
  return String(number).padStart(2, "0");
}

/** Returns the time of day in a cell, in the form of ISO 8601. */
export function timeIn(cell: string): string | undefined {
  const [, hours, minutes = 0, seconds = 0, half, offset = ""] = TIME.exec(plainText(cell)) ?? [];
  if (hours === undefined) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : hours;
  return [hour, minutes, seconds].map(padded).join(":") + offset.replace(/z|utc/i, "Z");
}

/** Returns the day in a cell, in the form of ISO 8601. A year of two digits is the latest that has begun. */
export function dayIn(cell: string, order: DateOrder, now: Date): string {
  const [year, month, day] = partsOf(withoutTime(cell), order);
  if (year === undefined || !month || !day || month > 12)
    throw badCell("date", "a day with its year, such as 2024-03-31", cell);
  const century = year >= 100 ? 0 : 2000 + year > now.getUTCFullYear() ? 1900 : 2000;
  return `${century + year}-${padded(month)}-${padded(day)}`;
}

export function describeUnclearDate(date: string): string {
  return `A date such as ${JSON.stringify(date)} can be read in several ways. Say what comes first in it.`;
}
