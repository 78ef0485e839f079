import { GraphQLScalarType, Kind } from "graphql";
import { z } from "zod";
import { isStorableInstant, normalizeTimeZone } from "../common/calendar.ts";

/** The message says what the scalar expects. It never quotes the value, which may be a secret. */
export class BadScalar extends Error {
  constructor(
    readonly reason: string,
    message: string,
  ) {
    super(message);
  }
}

interface TextScalar<Value> {
  name: string;
  description: string;
  specifiedByURL: string;
  wanted: string;
  reason: string;
  read: (text: string) => Value | null;
  write: (value: Value) => string;
}

function textScalar<Value>({ wanted, reason, read, write, ...config }: TextScalar<Value>): GraphQLScalarType {
  const parseValue = (input: unknown): Value => {
    // Variables are coerced twice: once to measure the cost, and again by the executor. A Date is from the first time.
    if (input instanceof Date) return input as Value;
    const value = typeof input === "string" ? read(input) : null;
    if (value === null) throw new BadScalar(reason, `must be ${wanted}`);
    return value;
  };
  return new GraphQLScalarType({
    ...config,
    parseValue,
    parseLiteral: (node) => parseValue(node.kind === Kind.STRING ? node.value : null),
    serialize: (value) => write(value as Value),
  });
}

function readDate(format: z.ZodType): (text: string) => Date | null {
  return (text) => {
    const upper = text.toUpperCase();
    return format.safeParse(upper).success && isStorableInstant(new Date(upper)) ? new Date(upper) : null;
  };
}

export const DateTime = textScalar<Date>({
  name: "DateTime",
  description:
    "An instant, written as in RFC 3339. Send it with `Z` or an offset; it comes back in UTC, to the millisecond.",
  specifiedByURL: "https://www.rfc-editor.org/rfc/rfc3339#section-5.6",
  reason: "BAD_DATE_TIME",
  wanted: "a real date and time with an offset, such as 2030-03-21T19:00:00Z",
  read: readDate(z.iso.datetime({ offset: true })),
  write: (instant) => instant.toISOString(),
});

export const LocalDate = textScalar<Date>({
  name: "LocalDate",
  description: "A day on the calendar, in no particular zone, such as `2030-03-21`.",
  specifiedByURL: "https://www.rfc-editor.org/rfc/rfc3339#section-5.6",
  reason: "BAD_DATE",
  wanted: "a real day, such as 2030-03-21",
  read: readDate(z.iso.date()),
  write: (day) => day.toISOString().slice(0, 10),
});

export const TimeZone = textScalar<string>({
  name: "TimeZone",
  description: "The name of a zone in the IANA database, such as `Europe/Lisbon`. Any case is accepted.",
  specifiedByURL: "https://www.iana.org/time-zones",
  reason: "BAD_TIME_ZONE",
  wanted: "an IANA zone name, such as Europe/Lisbon",
  read: normalizeTimeZone,
  write: (name) => name,
});
