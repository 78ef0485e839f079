import type { ReactElement } from "react";
import { wordProblem } from "../client/failure.ts";
import { playerRange, yearOf } from "../games/game-facts.tsx";
import { count, joinWithDots } from "../ui/format.ts";
import { FIELD_LABELS, type Report, type SampleGame } from "./import-request.ts";

function Sample({ games }: { games: SampleGame[] }): ReactElement {
  return (
    <div className="scrolls" role="region" aria-label="The first games" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>Name</th>
            <th>Developer</th>
            <th>Genres</th>
            <th>Players</th>
            <th className="figure">Year</th>
          </tr>
        </thead>
        <tbody>
          {games.map((game, index) => (
            <tr key={index}>
              <td>{game.name}</td>
              <td>{game.developer}</td>
              <td>{game.genres.join(", ")}</td>
              <td>{playerRange(game)}</td>
              <td className="figure">{yearOf(game)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Findings({
  warnings,
  problems,
  problemCount,
}: Pick<Report, "warnings" | "problems" | "problemCount">): ReactElement {
  return (
    <>
      {warnings.map((warning) => (
        <p key={warning} className="notice">
          {warning}
        </p>
      ))}
      {problems.length > 0 && (
        <ul className="problems" tabIndex={0} aria-label="Bad rows">
          {problems.map(({ line, message, problem }, index) => (
            <li key={index}>
              Line {line}: {problem ? wordProblem(problem, FIELD_LABELS[problem.path] ?? problem.path) : message}
            </li>
          ))}
          {problemCount > problems.length && <li>And {(problemCount - problems.length).toLocaleString()} more.</li>}
        </ul>
      )}
    </>
  );
}

export function ImportReport({ report }: { report: Report }): ReactElement {
  const { rows, created, known, merged, skipped, problemCount, sample, unreadHeaders } = report;
  return (
    <>
      <p role="status">
        <strong>
          {report.format ?? "List of games"}, {count(rows, "row")}:
        </strong>{" "}
        {joinWithDots(
          count(created, "new game"),
          `${known.toLocaleString()} known already`,
          merged > 0 && `${merged.toLocaleString()} repeated`,
          skipped > 0 && `${skipped.toLocaleString()} left out`,
          count(problemCount, "bad row"),
        )}
      </p>
      <Findings {...report} />
      {sample.length > 0 && <Sample games={sample} />}
      {unreadHeaders.length > 0 && (
        <details>
          <summary>{count(unreadHeaders.length, "column")} not read</summary>
          <p className="muted">{unreadHeaders.join(", ")}</p>
        </details>
      )}
    </>
  );
}
