import { Refusal, type Problem } from "../../common/errors.ts";

export interface RowProblem {
  line: number;
  message: string;
  /** This is set where one field is at fault. */
  problem?: Problem;
}

export interface Row {
  /** The row starts on this line of the file, counted from 1. In a workbook, this is the row's number. */
  line: number;
  cells: string[];
}

export type Rows = AsyncIterable<Row | RowProblem> | Iterable<Row | RowProblem>;

/** Presents a file of any type as rows under a header. A row that cannot be read is a `RowProblem`. */
export interface Table {
  fileType: "CSV" | "JSON" | "XML" | "XLSX";
  header: Row;
  /** Each call starts again from the first row. */
  rows: () => Rows;
  encoding?: string;
  /** The encoding was named or guessed, so another may mend a garbled text. */
  isEncodingInDoubt?: boolean;
  sheet?: string;
  sheets?: string[];
  warnings?: string[];
}

export function unreadable(message: string): Refusal {
  return new Refusal("BAD_USER_INPUT", "UNREADABLE_FILE", message);
}
