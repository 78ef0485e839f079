import { Refusal } from "../../common/errors.ts";

export interface Problem {
  line: number;
  message: string;
}

export interface Row {
  /** Where it starts, as an editor counts. */
  line: number;
  cells: string[];
}

/** A file of any format, as rows under a header. A row that cannot be made out is a problem. */
export interface Table {
  header: Row;
  rows: AsyncIterable<Row | Problem>;
}

export function unreadable(message: string): Refusal {
  return new Refusal("BAD_USER_INPUT", message);
}
