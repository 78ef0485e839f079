import type { ReactElement } from "react";
import { count, joinWithDots } from "../ui/format.ts";

/** `POST /import` answers with this. */
export interface Report {
  created: number;
  known: number;
  problemCount: number;
  problems: { line: number; message: string }[];
  headers: string[];
  columns: Record<string, string | undefined>;
  sample: { name: string; developer: string | null; year: number | null; genres: string[] }[];
}

export function ImportReport({
  report: { created, known, problemCount, problems, sample },
}: {
  report: Report;
}): ReactElement {
  return (
    <>
      <p role="status">
        {joinWithDots(
          count(created, "new game"),
          `${known.toLocaleString()} known already`,
          count(problemCount, "bad row"),
        )}
      </p>
      {sample.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Name</th>
              <th>Developer</th>
              <th>Genres</th>
              <th className="figure">Year</th>
            </tr>
          </thead>
          <tbody>
            {sample.map(({ name, developer, genres, year }, index) => (
              <tr key={index}>
                <td>{name}</td>
                <td>{developer}</td>
                <td>{genres.join(", ")}</td>
                <td className="figure">{year}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {problems.length > 0 && (
        <ul className="problems" tabIndex={0} aria-label="Bad rows">
          {problems.map(({ line, message }, index) => (
            <li key={index}>
              Line {line}: {message}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
