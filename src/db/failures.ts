import { Refusal } from "../common/errors.ts";
import { Prisma } from "./generated/client.ts";

/** Guildhall itself has found that the database is gone. */
export class DatabaseAway extends Error {}

/** Where pg, the adapter and Prisma each put the facts of a failure. */
interface Failure {
  code?: unknown;
  kind?: unknown;
  syscall?: unknown;
  message?: unknown;
  originalCode?: unknown;
  constraint?: { index?: unknown };
  cause?: Failure;
  meta?: { driverAdapterError?: Failure };
}

/** Lost connections, exhausted resources, shutdowns, timeouts, a read-only database, and Prisma's codes for the same. */
const OUTAGE_CODE =
  /^(08...|53...|57...|55P03|25P03|25006|P10(01|02|08|17)|P20(24|28|37)|E(CONN\w+|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN))$/;
const OUTAGE_KIND = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/;
/** pg gives these no code. */
const OUTAGE_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Query read timeout|Client has encountered a connection error|Client was closed)/;

function layersOf(error: unknown): Failure[] {
  if (typeof error !== "object" || error === null) return [];
  const failure: Failure = error;
  return [failure, ...layersOf(failure.meta?.driverAdapterError ?? failure.cause)];
}

function matches(pattern: RegExp, value: unknown): boolean {
  return typeof value === "string" && pattern.test(value);
}

function hasCode(error: unknown, pattern: RegExp): boolean {
  return layersOf(error).some((layer) => matches(pattern, layer.originalCode ?? layer.code));
}

/** A deadlock or a serialisation failure: the same transaction may well succeed next time. */
export function isRetryable(error: unknown): boolean {
  return hasCode(error, /^(40001|40P01|P2034)$/);
}

/** The database is away or too busy, which is no bug of ours. */
export function isOutage(error: unknown): boolean {
  return hasCode(error, OUTAGE_CODE) || isRetryable(error) || layersOf(error).some(isLostConnection);
}

function isLostConnection(layer: Failure): boolean {
  return (
    layer instanceof DatabaseAway ||
    layer.syscall === "connect" ||
    // A stopped server removes its Unix socket. Prisma keeps only the code, which from elsewhere is about some file.
    (layer instanceof Prisma.PrismaClientKnownRequestError && layer.code === "ENOENT") ||
    matches(OUTAGE_KIND, layer.kind) ||
    matches(OUTAGE_MESSAGE, layer.message)
  );
}

/** A `catch` handler that turns the violation of a named unique index or foreign key into a refusal. */
export function onViolation(refusals: Record<string, () => Refusal>): (error: unknown) => never {
  return (error) => {
    const name = layersOf(error).find((layer) => layer.constraint?.index)?.constraint?.index;
    throw (typeof name === "string" ? refusals[name]?.() : undefined) ?? error;
  };
}
