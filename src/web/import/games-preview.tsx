import type { ReactElement } from "react";
import { playerRange, yearOf } from "../games/game-facts.tsx";
import { Checkbox } from "../ui/fields.tsx";
import { count, joinWithDots } from "../ui/format.ts";
import { type Choosing, ImportChoices } from "./import-choices.tsx";
import { Findings, Sample } from "./import-report.tsx";
import { GAME_LABELS, type GamesReport } from "./import-request.ts";
import { NameMatches } from "./name-matches.tsx";

export function GamesChoices(choosing: Choosing<GamesReport>): ReactElement {
  const { choices, report, onChange } = choosing;
  const { ownedOnly = false, fillUnknown = false } = choices;
  const { notOwned, completable = 0 } = report ?? {};
  return (
    <>
      <ImportChoices {...choosing} labels={GAME_LABELS} />
      {(ownedOnly || Boolean(notOwned)) && (
        <Checkbox
          label={`Only owned games, leaving out ${count(notOwned ?? 0, "row")}`}
          checked={ownedOnly}
          onChange={({ target }) => onChange({ ...choices, ownedOnly: target.checked })}
        />
      )}
      {(fillUnknown || completable > 0) && (
        <Checkbox
          label={`Fill in what is unknown of ${count(completable, "game")} in the catalogue. No value is overwritten.`}
          checked={fillUnknown}
          onChange={({ target }) => onChange({ ...choices, fillUnknown: target.checked })}
        />
      )}

      <NameMatches {...choosing} />
    </>
  );
}

export function GamesPreview({ report }: { report: GamesReport }): ReactElement {
  const { rows, created, known, merged, skipped, problemCount, sample } = report;
  const games = sample.map((game) => ({
    Name: game.isExpansion ? `${game.name} (expansion)` : game.name,
    Developer: game.developer,
    Genres: game.genres.join(", "),
    Players: playerRange(game),
    Minutes: game.minutes,
    Year: yearOf(game),
  }));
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
      <Findings report={report} labels={GAME_LABELS} />
      <Sample label="The first games" rows={games} />
    </>
  );
}
