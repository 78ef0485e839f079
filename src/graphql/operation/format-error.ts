import { omit } from "es-toolkit";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { messageOf } from "../../common/errors.ts";
import { asRefusal } from "../../domain/core/outage.ts";

export interface Reporter {
  requestId: string;
  logBug(error: unknown): void;
}

export function asGraphQLError(thrown: unknown): GraphQLError {
  return thrown instanceof GraphQLError
    ? thrown
    : new GraphQLError(messageOf(thrown), { originalError: thrown as Error });
}

/** Formats every error that reaches a client. An error that is not meant for the user is logged and masked. */
export function formatError(thrown: unknown, reporter: Reporter): GraphQLFormattedError {
  const error = asGraphQLError(thrown);
  const cause = error.originalError ?? error;
  const refusal = asRefusal(cause);
  if (refusal)
    return {
      ...error.toJSON(),
      message: refusal.message,
      extensions: { code: refusal.code, reason: refusal.reason, ...refusal.details },
    };
  // A resolver or a plugin may throw a GraphQLError with a code for the client. Only Apollo needs its `http`.
  if (cause instanceof GraphQLError && error.extensions.code !== undefined)
    return { ...error.toJSON(), extensions: omit(error.extensions, ["http"]) };
  reporter.logBug(cause);
  return {
    ...error.toJSON(),
    message: "Something went wrong on the server. The request id finds it in the server's log.",
    extensions: { code: "INTERNAL_SERVER_ERROR", requestId: reporter.requestId },
  };
}
