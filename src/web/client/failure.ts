import { CombinedGraphQLErrors, ServerError } from "@apollo/client";
import type { FormattedExecutionResult, GraphQLFormattedError } from "graphql";

/** Describes a failure in words for the user. `field` names the input that caused it. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly field?: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

/** The server words these for programmers. */
const PLAIN_WORDS: [RegExp, string][] = [
  [/must be a valid (Int|Float)/, "is too large"],
  [/must not be null/, "must be filled in"],
  [/must be a real date and time.*/, "must be a real date."],
  [/must be (an IANA zone name|a valid TimeZone).*/, "is not a time zone that this server knows."],
  [/must (not contain NUL|be valid Unicode).*/, "holds an invisible character that cannot be stored."],
  [/must not be less than minPlayers/, "must not be below the fewest"],
  [/must be a built-in game when.*/, "must be one of the arcade's."],
  [/^recipes /, "The recipes "],
  [/Check the id\./, "It may have been deleted, or its link replaced."],
  [/such scenario( for this game)?/, "such maze or world"],
];

function fromServer(error: GraphQLFormattedError | undefined): Failure {
  if (!error) return new Failure("The server cannot be reached. Check your connection, and try again.");
  const { field, code } = (error.extensions ?? {}) as { field?: string; code?: string };
  const message = PLAIN_WORDS.reduce((text, [wording, plain]) => text.replace(wording, plain), error.message);
  return new Failure(message, field, code);
}

export function failureInBody(body: string): Failure {
  try {
    return fromServer((JSON.parse(body) as FormattedExecutionResult).errors?.[0]);
  } catch {
    return fromServer(undefined);
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (ServerError.is(error)) return failureInBody(error.bodyText);
  return fromServer(CombinedGraphQLErrors.is(error) ? error.errors[0] : undefined);
}
