export type ErrorCode =
  | "UNAUTHENTICATED"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "BAD_USER_INPUT"
  | "CONFLICT"
  | "SESSION_FULL"
  | "STALE_MOVE"
  | "ILLEGAL_MOVE"
  | "TOO_COMPLEX"
  | "RATE_LIMITED"
  | "UNAVAILABLE";

export interface Problem {
  /** This leads to the value from the input or argument that holds it, as `results[1].place` does. */
  path: string;
  reason: string;
  /** This completes a sentence that begins with the value's name, and has no full stop. */
  message: string;
}

export const MAX_PROBLEMS = 100;

export interface ErrorDetails {
  field?: string;
  problems?: Problem[];
  line?: number;
  cost?: number;
  maxCost?: number;
  retryAfterSeconds?: number;
  /** Sign-up opens, or closed, at this instant. */
  at?: string;
  /** This date of a series is the one that blocks an action on several. */
  sessionId?: string;
}

/** This error's message is meant for the user. Every other error is a bug, and is masked. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    /** Programs branch on this, so never change one. */
    readonly reason: string,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }
}

export type FoundProblem = Pick<Problem, "message"> & { steps: readonly PropertyKey[]; reason?: string };

function pathOf(steps: readonly PropertyKey[]): string {
  return steps
    .map((step, index) => (typeof step === "number" ? `[${step}]` : (index > 0 ? "." : "") + String(step)))
    .join("");
}

/** Lists the problems. Its message, its reason and its `field` are those of the first. */
export function badInputs(found: FoundProblem[], details: ErrorDetails = {}): Refusal {
  const problems = found
    .slice(0, MAX_PROBLEMS)
    .map(({ steps, reason = "INVALID_VALUE", message }) => ({ path: pathOf(steps) || "input", reason, message }));
  const field = found[0]?.steps.findLast((step) => typeof step === "string") ?? "input";
  const { reason, message } = problems[0] as Problem;
  return new Refusal("BAD_USER_INPUT", reason, `${field} ${message}.`, { field, problems, ...details });
}

export function badInput(field: string, message: string, reason?: string): Refusal {
  return badInputs([{ steps: [field], message, reason }]);
}

/** The reason is made of the first word of `thing`. */
export function notFound(thing: string): Refusal {
  return new Refusal("NOT_FOUND", `${thing.replace(/ .*/, "").toUpperCase()}_NOT_FOUND`, `There is no such ${thing}.`);
}

export function forbidden(reason: string, message: string): Refusal {
  return new Refusal("FORBIDDEN", reason, message);
}

export function conflict(reason: string, message: string, field?: string): Refusal {
  return new Refusal("CONFLICT", reason, message, field === undefined ? {} : { field });
}

export function rateLimited(what: string, retryAfterSeconds: number): Refusal {
  return new Refusal("RATE_LIMITED", "TOO_OFTEN", `Too many ${what}. Try again in ${retryAfterSeconds} seconds.`, {
    retryAfterSeconds,
  });
}

/** The operator must put this error right. The command prints its message without a stack. */
export class SetupError extends Error {}

export function messageOf(error: unknown): string {
  // A refused connection to a host with several addresses arrives as an AggregateError with no message.
  if (error instanceof AggregateError && error.message === "") return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
