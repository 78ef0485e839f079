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

/** Shows how some of a file's names read in one encoding. */
export interface EncodingChoice {
  encoding: string;
  names: string[];
}

export interface TextFacts {
  encoding: string;
  /** Where there are any, the user must choose one before anything is stored. */
  encodingChoices: EncodingChoice[];
  /** The encoding was named or guessed, so another may mend a garbled text. */
  isEncodingInDoubt: boolean;
}

/** Presents a file of any type as rows under a header. A row that cannot be read is a `RowProblem`. */
export interface Table extends Partial<TextFacts> {
  fileType: "CSV" | "JSON" | "XML" | "XLSX";
  header: Row;
  /** This is the file's first row, which is not the header where a title stands above that. */
  top?: Row;
  /** Each call starts again from the first row. */
  rows: () => Rows;
  sheet?: string;
  sheets?: string[];
  /** These are the keys of a JSON object's other lists. */
  unreadLists?: string[];
  warnings?: string[];
}

export function unreadable(message: string): Refusal {
  return new Refusal("BAD_USER_INPUT", "UNREADABLE_FILE", message);
}

export function describeChoices(choices: EncodingChoice[]): string {
  const ways = choices.map(({ encoding, names }) => `${JSON.stringify(names.join(", "))} in ${encoding}`);
  return `The file is not UTF-8, and can be read in several ways: ${ways.join("; ")}. Choose its encoding.`;
}

/** Call it before storing anything that was read from text. */
export function requireClearEncoding({ encodingChoices }: Pick<TextFacts, "encodingChoices">): void {
  if (encodingChoices.length > 0)
    throw new Refusal("BAD_USER_INPUT", "UNCLEAR_FILE", describeChoices(encodingChoices), { field: "encoding" });
}
