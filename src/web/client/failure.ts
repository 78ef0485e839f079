import { CombinedGraphQLErrors, ServerError } from "@apollo/client";
import type { FormattedExecutionResult, GraphQLFormattedError } from "graphql";

export interface Problem {
  path: string;
  reason: string;
  message: string;
}

/** Describes a failure in words for the user. `field` names the input that caused it. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly field?: string,
    readonly code?: string,
    private readonly problems: Problem[] = [],
  ) {
    super(message);
  }

  /** Words what is wrong with one input, which the form calls `label`. */
  about(field: string | undefined, label: string): string | null {
    const problem = this.problems.find(({ path }) => fieldOf(path) === field);
    return problem ? wordProblem(problem, label) : field === this.field ? this.message : null;
  }

  /** Words what is wrong at one place in a list, such as `results[2]` or `results[2].score`. */
  at(path: string, label: string): string | null {
    const problem = this.problems.find((each) => `.${each.path}`.endsWith(`.${path}`));
    return problem ? wordProblem(problem, label) : null;
  }
}

/** The server words the problems of these reasons for programmers. */
const PLAIN_PROBLEMS: Partial<Record<string, string>> = {
  BAD_NUMBER: "is too large",
  REQUIRED: "must be filled in",
  BAD_DATE_TIME: "must be a real date",
  BAD_TIME_ZONE: "is not a time zone that this server knows",
  UNSTORABLE_TEXT: "holds an invisible character that cannot be stored",
  BELOW_MIN_PLAYERS: "must not be below the fewest",
  SPLIT_TEAM: "must have the same place as the rest of their team, and win or lose with it",
  REPEATED_OPTION: "is the same as an earlier one",
  NOT_BUILT_IN: "must be one of the arcade's",
};

function fieldOf(path: string): string {
  return (
    path
      .replace(/\[\d+\]/g, "")
      .split(".")
      .at(-1) ?? path
  );
}

export function wordProblem({ reason, message }: Problem, label: string): string {
  return `${label} ${PLAIN_PROBLEMS[reason] ?? message}.`;
}

function wordRefusal(message: string, reason = "", [problem]: Problem[] = []): string {
  if (problem) return wordProblem(problem, `The ${fieldOf(problem.path)}`);
  if (!reason.endsWith("_NOT_FOUND")) return message;
  return `${reason === "SCENARIO_NOT_FOUND" ? "There is no such maze or world." : message} It may have been deleted, or its link replaced.`;
}

function fromServer(error: GraphQLFormattedError | undefined): Failure {
  if (!error) return new Failure("The server cannot be reached. Check your connection, and try again.");
  const { field, code, reason, problems } = (error.extensions ?? {}) as Partial<
    Record<"field" | "code" | "reason", string>
  > & { problems?: Problem[] };
  return new Failure(wordRefusal(error.message, reason, problems), field, code, problems);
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
