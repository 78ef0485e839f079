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

function fromServer(error: GraphQLFormattedError | undefined): Failure {
  if (!error) return new Failure("The server cannot be reached. Check your connection, and try again.");
  const { field, code } = (error.extensions ?? {}) as { field?: string; code?: string };
  return new Failure(error.message, field, code);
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
