import type { ReactElement } from "react";
import { Link } from "react-router";
import * as api from "../generated/operations.ts";
import { PlayerLine } from "../players/player-line.tsx";
import { count } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { MonthChart, WinChart } from "./charts.tsx";
import { PlayList } from "./play-row.tsx";

// The pages of a player and of a game each show one of these.

export function PlayerPlays({
  player,
  plays,
}: {
  player: api.FullPlayerFragment;
  plays: api.PlayPageFragment;
}): ReactElement {
  const { id, playStats, ratings } = player;
  return (
    <>
      {playStats.plays > 0 && (
        <Section title="Plays">
          <div className="columns">
            <MonthChart months={playStats.byMonth} />
            <WinChart title="Most played" counts={playStats.mostPlayed} />
          </div>
          <PlayList filter={{ playerId: id }} preview={plays} />
        </Section>
      )}
      {ratings.edges.length > 0 && (
        <Section title="Ratings">
          <PagedList
            query={api.RatingsOfPlayer}
            variables={{ id }}
            pick={(data) => data.player?.ratings}
            preview={ratings}
          >
            {({ game, rating, ratedPlays }) => (
              <>
                <div className="body">
                  <Link className="title" to={`/games/${game.id}`}>
                    {game.name}
                  </Link>
                  <p className="muted">{count(ratedPlays, "rated play")}</p>
                </div>
                <b className="figure">{rating}</b>
              </>
            )}
          </PagedList>
        </Section>
      )}
    </>
  );
}

interface GameProps {
  game: api.FullGameFragment;
  plays: api.PlayPageFragment;
  /** These are the viewer's own. */
  own: { plays: number; wins: number } | undefined;
}

export function GamePlays({ game, plays, own }: GameProps): ReactElement {
  const { id, playsByMonth, ratings } = game;
  return (
    <>
      {plays.edges.length > 0 && (
        <Section title="Plays">
          <div className="columns">
            {playsByMonth.length > 0 && <MonthChart months={playsByMonth} />}
            {own && own.plays > 0 && <WinChart title="Your wins" counts={[{ ...own, game }]} />}
          </div>
          <PlayList filter={{ gameId: id }} preview={plays} />
        </Section>
      )}
      {ratings.edges.length > 0 && (
        <Section title="Ratings">
          <PagedList query={api.RatingsOfGame} variables={{ id }} pick={(data) => data.game?.ratings} preview={ratings}>
            {({ player, rating, ratedPlays }) => (
              <>
                <PlayerLine player={player} detail={count(ratedPlays, "rated play")} />
                <b className="figure">{rating}</b>
              </>
            )}
          </PagedList>
        </Section>
      )}
    </>
  );
}
