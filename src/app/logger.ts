import { destination as buffered, pino, type DestinationStream, type Logger } from "pino";
import pretty from "pino-pretty";

/** Logs only these properties, since a database error's others quote the row that it was about. */
function describeError(error: unknown): object {
  return error instanceof Error
    ? { type: error.name, message: error.message, stack: error.stack }
    : { message: String(error) };
}

/** One write for each log line would cost as much as a small request. The buffer is flushed at exit. */
const BUFFERING = { sync: false, minLength: 8192, periodicFlush: 100 };

/** Writes JSON lines, or readable ones when the output is a terminal. */
export function createLogger(level: string, destination?: DestinationStream): Logger {
  destination ??= process.stdout.isTTY ? pretty({ ignore: "pid,hostname", singleLine: true }) : buffered(BUFFERING);
  // The WebSocket plugin logs `path` for a handshake on an HTTP route, and a calendar's path is a secret.
  return pino({ level, serializers: { err: describeError, path: () => undefined } }, destination);
}
