import { OperationTypeNode, type ExecutionResult, type FormattedExecutionResult, type GraphQLError } from "graphql";
import { asGraphQLError, formatError, type Reporter } from "./format-error.ts";
import { jsonSize } from "./json-size.ts";
import { MAX_ERRORS, MAX_REPLY_BYTES, MIB } from "./limits.ts";
import { refusalAt, RequestErrors, tooComplex } from "./request-error.ts";

/** The longest text is left out of the count, so that `myData` is never refused. */
function isTooLarge(data: unknown): boolean {
  let longest = 0;
  const size = jsonSize(data, (text) => {
    const bytes = Buffer.byteLength(text);
    longest = Math.max(longest, bytes);
    return bytes;
  });
  return size - longest > MAX_REPLY_BYTES;
}

export function replyTooLarge(hasRunMutations: boolean): ExecutionResult {
  const advice = hasRunMutations ? "The mutations have run, so do not send them again." : "Ask for less at a time.";
  const error = refusalAt(
    tooComplex("REPLY_TOO_LARGE", `The reply would be larger than ${MAX_REPLY_BYTES / MIB} MiB. ${advice}`),
  );
  return { errors: [error], ...(hasRunMutations && { data: null }) };
}

/** Applies the limits on a reply's size and on its number of errors. */
export function limitResult({ data, errors }: ExecutionResult, kind: OperationTypeNode): ExecutionResult {
  if (isTooLarge(data)) return replyTooLarge(kind === OperationTypeNode.MUTATION);
  return errors ? { data, errors: errors.slice(0, MAX_ERRORS) } : { data };
}

/** Builds the result of an operation that was refused before it ran. */
export function failureOf(thrown: unknown): { errors: readonly GraphQLError[] } {
  return { errors: thrown instanceof RequestErrors ? thrown.errors : [asGraphQLError(thrown)] };
}

export function formatResult(
  { data, errors, extensions }: ExecutionResult,
  reporter: Reporter,
): FormattedExecutionResult {
  return {
    ...(errors && { errors: errors.map((error) => formatError(error, reporter)) }),
    ...(data !== undefined && { data }),
    ...(extensions && { extensions }),
  };
}

export function formatFailure(thrown: unknown, reporter: Reporter): FormattedExecutionResult {
  return formatResult(failureOf(thrown), reporter);
}
