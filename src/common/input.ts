import { isUndefined, omitBy } from "es-toolkit";
import { z } from "zod";
import { badInputs, type FoundProblem } from "./errors.ts";
import { parseId } from "./id.ts";

const CONTROL_CHARACTER = /[^\P{Cc}\t\n\r]/u;
const VISIBLE_CHARACTER = /[^\s\p{Default_Ignorable_Code_Point}\u2800]/u;
/** NFC joins at most this many code points into one. */
const MAX_COMPOSED = 4;

const UNSTORABLE = { abort: true, params: { reason: "UNSTORABLE_TEXT" } };

export type Text = z.ZodType<string, string>;

export function countCharacters(text: string): number {
  return Array.from(text).length;
}

function storable(max: number, change: (value: string) => string): Text {
  return z
    .string()
    .refine((value) => value.isWellFormed(), { error: "must be valid Unicode", ...UNSTORABLE })
    .refine((value) => !CONTROL_CHARACTER.test(value), {
      error: "must not contain NUL or other control characters",
      ...UNSTORABLE,
    })
    .overwrite(change)
    .refine((value) => value.length <= 2 * max && countCharacters(value) <= max, {
      error: `must have at most ${max} characters`,
      abort: true,
    });
}

/** Normalising a run of accents takes quadratic time, so skip it for a text that would be too long anyway. */
function normalizeIfShort(value: string, max: number): string {
  if (value.length <= max) return value.normalize("NFC");
  const isTooLong =
    value.length > 2 * MAX_COMPOSED * max ||
    (value.match(/\p{M}+/gu) ?? []).some((accents) => countCharacters(accents) > max + MAX_COMPOSED);
  return isTooLong ? value : value.normalize("NFC");
}

function text(max: number, tidy: (value: string) => string): Text {
  return storable(max, (value) => (VISIBLE_CHARACTER.test(value) ? normalizeIfShort(tidy(value).trim(), max) : ""));
}

/** Accepts a file's text without changing it. */
export function verbatim(max: number): Text {
  return storable(max, (value) => value);
}

/** Trims and normalises text, and turns each run of white space into one space. The text may be blank. */
export function line(max: number): Text {
  return text(max, (value) => value.replace(/\s+/g, " "));
}

/** Trims and normalises text, and keeps its line breaks. The text may be blank. */
export function paragraphs(max: number): Text {
  return text(max, (value) => value.replace(/\r\n?/g, "\n"));
}

export function filled(schema: Text): Text {
  return schema.refine((value) => value !== "", "must not be blank");
}

/** An omitted value stays undefined, and a blank one becomes null. */
export function clearable(schema: Text): z.ZodOptional<z.ZodType<string | null, string | null>> {
  return schema.transform((value) => (value === "" ? null : value)).nullish();
}

export function between(min: number, max: number): z.ZodNumber {
  const message = `must be from ${min} to ${max}`;
  return z.number().min(min, message).max(max, message);
}

export function listOf<Item extends z.ZodType>(item: Item, max: number): z.ZodArray<Item> {
  return z.array(item).max(max, `must have at most ${max} entries`);
}

export function idOf(type: string): z.ZodType<number, string> {
  return z.string().transform((text) => parseId(type, text));
}

/** GraphQL lets a client send null for any optional input field. */
export type Nullable<Fields> = { [Name in keyof Fields]?: Fields[Name] | null };

type Defined<Fields> = { [Name in keyof Fields]: Exclude<Fields[Name], undefined> };

/** Leaves out omitted fields, which Prisma refuses under `strictUndefinedChecks`. */
export function withoutUndefined<Fields extends object>(fields: Fields): Defined<Fields> {
  return omitBy(fields, isUndefined) as Defined<Fields>;
}

/**
 * Returns the cleaned input, or throws BAD_USER_INPUT with every field that breaks a rule.
 * Use `z.strictObject`, so that a field which the API has and the schema lacks is an error rather than dropped.
 */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw badInputs(result.error.issues.map(problemOf));
}

function problemOf(issue: z.core.$ZodIssue): FoundProblem {
  if (issue.code === "unrecognized_keys") throw new Error(`No zod schema handles the input ${issue.keys.join(", ")}.`);
  // GraphQL has checked the types, so a wrong type here can only be a null.
  if (issue.code === "invalid_type") return { steps: issue.path, message: "must not be null", reason: "REQUIRED" };
  return {
    steps: issue.path,
    message: issue.message,
    reason: issue.code === "custom" ? (issue.params?.reason as string | undefined) : undefined,
  };
}
