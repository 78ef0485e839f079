import type { ReactElement, ReactNode } from "react";
import { wordProblem } from "../client/failure.ts";
import { count } from "../ui/format.ts";
import type { Labels, Report, TableReport } from "./import-request.ts";

/** Shows the first rows of a file as they were read. Each row has its cells by their headings. */
export function Sample({ label, rows }: { label: string; rows: Record<string, ReactNode>[] }): ReactElement | null {
  const headings = Object.keys(rows[0] ?? {}).filter((heading) => rows.some((row) => Boolean(row[heading])));
  if (rows.length === 0) return null;
  return (
    <div className="scrolls" role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {headings.map((heading) => (
                <td key={heading}>{row[heading]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Findings({
  report,
  labels = {},
}: {
  report: Report & Partial<TableReport>;
  labels?: Labels;
}): ReactElement {
  const { warnings, problems, problemCount, unreadHeaders = [], unreadLists = [] } = report;
  return (
    <>
      {warnings.length > 0 && (
        <div className="notice stack">
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </div>
      )}
      {problems.length > 0 && (
        <ul className="problems" tabIndex={0} aria-label="Bad rows">
          {problems.map(({ line, message, problem }, index) => (
            <li key={index}>
              Line {line}: {problem ? wordProblem(problem, labels[problem.path] ?? problem.path) : message}
            </li>
          ))}
          {problemCount > problems.length && <li>And {(problemCount - problems.length).toLocaleString()} more.</li>}
        </ul>
      )}
      {unreadHeaders.length > 0 && (
        <details>
          <summary>{count(unreadHeaders.length, "column")} not read</summary>
          <p className="muted">{unreadHeaders.join(", ")}</p>
        </details>
      )}
      {unreadLists.length > 0 && (
        <p className="muted">The file also has these, which are not read here: {unreadLists.join(", ")}.</p>
      )}
    </>
  );
}
