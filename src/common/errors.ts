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

export interface ErrorDetails {
  field?: string;
  line?: number;
  cost?: number;
  maxCost?: number;
  retryAfterSeconds?: number;
  /** This date of a series is the one that blocks an action on several. */
  sessionId?: string;
}

/** This error's message is meant for the user. Every other error is a bug, and is masked. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }
}

export function badInput(field: string, problem: string): Refusal {
  return new Refusal("BAD_USER_INPUT", `${field} ${problem}.`, { field });
}

export function notFound(thing: string): Refusal {
  return new Refusal("NOT_FOUND", `There is no such ${thing}. Check the id.`);
}

export function forbidden(message: string): Refusal {
  return new Refusal("FORBIDDEN", message);
}

export function conflict(message: string, field?: string): Refusal {
  return new Refusal("CONFLICT", message, field === undefined ? {} : { field });
}

export function rateLimited(what: string, retryAfterSeconds: number): Refusal {
  return new Refusal("RATE_LIMITED", `Too many ${what}. Try again in ${retryAfterSeconds} seconds.`, {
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
