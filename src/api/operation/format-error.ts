import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { asRefusal } from "../../domain/core/outage.ts";

export interface Reporter {
  requestId: string;
  logBug(error: unknown): void;
}

/** The only way out for an error. What is not meant for the user is logged and masked. */
export function formatError(thrown: unknown, reporter: Reporter): GraphQLFormattedError {
  const error = thrown instanceof GraphQLError ? thrown : new GraphQLError("", { originalError: thrown as Error });
  const cause = error.originalError ?? error;
  const refusal = asRefusal(cause);
  if (refusal)
    return { ...error.toJSON(), message: refusal.message, extensions: { code: refusal.code, ...refusal.details } };
  if (cause === error && error.extensions.code !== undefined) return error.toJSON();
  reporter.logBug(cause);
  return {
    ...error.toJSON(),
    message: "Something went wrong on the server. The request id finds it in the server's log.",
    extensions: { code: "INTERNAL_SERVER_ERROR", requestId: reporter.requestId },
  };
}
