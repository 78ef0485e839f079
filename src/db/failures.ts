import type { Refusal } from "../common/errors.ts";
import { Prisma } from "./generated/client.ts";

/** This is thrown when Guildhall itself detects that the database is unreachable. */
export class DatabaseUnreachable extends Error {}

/** pg, Prisma's adapter and Prisma each describe a failure in some of these properties. */
interface Failure {
  code?: unknown;
  kind?: unknown;
  syscall?: unknown;
  message?: unknown;
  originalCode?: unknown;
  constraint?: string | { index?: string };
  cause?: Failure;
  meta?: { driverAdapterError?: Failure };
}

/** Matches the codes for lost connections, exhausted resources, shutdowns, timeouts and a read-only database. */
const OUTAGE_CODE =
  /^(08...|53...|57...|55P03|25P03|25006|P10(01|02|08|17)|P20(24|28|37)|E(CONN\w+|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN))$/;
const OUTAGE_KIND = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/;
/** pg gives these no code. */
const OUTAGE_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Query read timeout|Client has encountered a connection error|Client was closed)/;

function causesOf(error: unknown): Failure[] {
  if (typeof error !== "object" || error === null) return [];
  const failure: Failure = error;
  return [failure, ...causesOf(failure.meta?.driverAdapterError ?? failure.cause)];
}

function matches(pattern: RegExp, value: unknown): boolean {
  return typeof value === "string" && pattern.test(value);
}

function hasCode(error: unknown, pattern: RegExp): boolean {
  return causesOf(error).some((layer) => matches(pattern, layer.originalCode ?? layer.code));
}

/** After a deadlock or a serialisation failure, the same transaction may succeed on another try. */
export function isRetryable(error: unknown): boolean {
  return hasCode(error, /^(40001|40P01|P2034)$/);
}

/** Returns true if the database is unreachable or too busy, which is not a bug. */
export function isOutage(error: unknown): boolean {
  return hasCode(error, OUTAGE_CODE) || isRetryable(error) || causesOf(error).some(isLostConnection);
}

function isLostConnection(layer: Failure): boolean {
  return (
    layer instanceof DatabaseUnreachable ||
    layer.syscall === "connect" ||
    // A stopped server removes its Unix socket. ENOENT means that only when it comes from Prisma.
    (layer instanceof Prisma.PrismaClientKnownRequestError && layer.code === "ENOENT") ||
    matches(OUTAGE_KIND, layer.kind) ||
    matches(OUTAGE_MESSAGE, layer.message)
  );
}

/** Returns the name of the unique index or foreign key that a write has violated, if any. */
export function violatedConstraint(error: unknown): string | undefined {
  return causesOf(error)
    .map(({ constraint }) => (typeof constraint === "string" ? constraint : constraint?.index))
    .find(Boolean);
}

/** Returns a `catch` handler that turns such a violation into a refusal. */
export function onViolation(refusals: Record<string, () => Refusal>): (error: unknown) => never {
  return (error) => {
    throw refusals[violatedConstraint(error) ?? ""]?.() ?? error;
  };
}
