import { clip } from "../../common/clip.ts";
import { Refusal } from "../../common/errors.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import { MAX_LISTED_PROBLEMS } from "../limits.ts";
import type { RowProblem } from "./table.ts";

/** Tells what was left out of a row that is otherwise good. */
export type Remark = (text: string, example?: string) => void;

/** Gathers a file's bad rows, and the remarks on its good ones. */
export class Findings {
  readonly problems: RowProblem[] = [];
  problemCount = 0;
  private readonly remarks = new Map<string, { line: number; example: string | undefined; count: number }>();

  addProblem(problem: RowProblem): void {
    if (++this.problemCount <= MAX_LISTED_PROBLEMS) this.problems.push(problem);
  }

  /** Returns undefined where `read` refuses the row. A limit refuses the whole file. */
  attempt<Value>(line: number, read: (remark: Remark) => Value): Value | undefined {
    const remarks = new Map<string, string | undefined>();
    try {
      const value = read((text, example) => getOrCreate(remarks, text, () => example));
      for (const [text, example] of remarks)
        getOrCreate(this.remarks, text, () => ({ line, example, count: 0 })).count++;
      return value;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "TOO_COMPLEX") throw error;
      this.addProblem({ line, message: error.message, problem: error.details.problems?.[0] });
      return undefined;
    }
  }

  warnings(): string[] {
    return Array.from(this.remarks, ([text, { line, example, count }]) => {
      const shown = example === undefined ? "" : ` (${JSON.stringify(clip(example, 40))})`;
      return `${text}, on line ${line}${shown}${count > 1 ? ` and ${count - 1} more` : ""}.`;
    });
  }
}
