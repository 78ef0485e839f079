import { Refusal } from "../../common/errors.ts";

export interface Problem {
  line: number;
  message: string;
}

export interface Row {
  /** The row starts on this line of the file, counted from 1. */
  line: number;
  cells: string[];
}

/** Presents a file of any format as rows under a header. A row that cannot be read is a `Problem`. */
export interface Table {
  header: Row;
  rows: AsyncIterable<Row | Problem>;
}

export function unreadable(message: string): Refusal {
  return new Refusal("BAD_USER_INPUT", message);
}
