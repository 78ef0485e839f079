import { type DestinationStream, type Logger, pino } from "pino";
import pretty from "pino-pretty";

/** A database error's other properties quote the row that it was about. */
function describeError(error: unknown): object {
  return error instanceof Error
    ? { type: error.name, message: error.message, stack: error.stack }
    : { message: String(error) };
}

/** JSON lines for a machine, and plain ones when a person is watching. */
export function createLogger(level: string, destination?: DestinationStream): Logger {
  const terminal = process.stdout.isTTY ? pretty({ ignore: "pid,hostname", singleLine: true }) : undefined;
  return pino({ level, serializers: { err: describeError } }, destination ?? terminal);
}
