import { CalendarPlus } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import type { GameRowFragment } from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { ShelfButtons } from "../shelves/shelf-buttons.tsx";
import { joinWithDots } from "../ui/format.ts";
import { Label } from "../ui/label.tsx";
import "./game-card.css";
import { lengthOf, playerRange, yearOf } from "./game-facts.tsx";

export function GameCover({ game: { id, picture } }: { game: GameRowFragment }): ReactElement {
  return <Cover id={id} picture={picture && { url: picture.medium }} shape="box" />;
}

/** Shows a game in a list whose look is `game-grid`. Where it is on someone's shelf, the viewer's own marks would mislead. */
export function GameCard({ game, hasMarks = true }: { game: GameRowFragment; hasMarks?: boolean }): ReactElement {
  const facts = joinWithDots(game.isExpansion && "Expansion", playerRange(game), lengthOf(game));
  return (
    <>
      <GameCover game={game} />
      <div>
        <Link className="title covers-row" to={`/games/${game.id}`}>
          {game.name}
        </Link>{" "}
        <span className="muted">{yearOf(game)}</span>
        <p className="muted">{facts || game.developer}</p>
      </div>
      {hasMarks && (
        <div className="marks" role="group" aria-label={game.name}>
          <ShelfButtons game={game} isCompact />
          <Link className="button compact" to={`/games/${game.id}/new-session`} title="Create session">
            <Label icon={CalendarPlus}>Create session</Label>
          </Link>
        </div>
      )}
    </>
  );
}
