import { destination as buffered, type DestinationStream, type Logger, pino } from "pino";
import pretty from "pino-pretty";

/** A database error's other properties quote the row that it was about. */
function describeError(error: unknown): object {
  return error instanceof Error
    ? { type: error.name, message: error.message, stack: error.stack }
    : { message: String(error) };
}

/** A write for every request's line would cost as much as answering a small one. What is left is written at exit. */
const BUFFERING = { sync: false, minLength: 8192, periodicFlush: 100 };

/** JSON lines for a machine, and plain ones when a person is watching. */
export function createLogger(level: string, destination?: DestinationStream): Logger {
  destination ??= process.stdout.isTTY ? pretty({ ignore: "pid,hostname", singleLine: true }) : buffered(BUFFERING);
  // The WebSocket plugin logs the `path` of a handshake with a plain route, which may be a calendar's secret.
  return pino({ level, serializers: { err: describeError, path: () => undefined } }, destination);
}
