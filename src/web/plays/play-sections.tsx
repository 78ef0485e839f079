import { useQuery } from "@apollo/client/react";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import * as api from "../generated/operations.ts";
import { PlayerLine } from "../players/player-line.tsx";
import { count, joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { MonthChart, percentOf, WinChart } from "./charts.tsx";
import { PlaysOfLogger } from "./disown-actions.tsx";
import { PlayList } from "./play-row.tsx";

// The pages of a player, a game and a session each show one of these.

const RECENT = 5;
const NO_RATINGS = "A rating needs a confirmed play that members won or lost against each other.";

function logLink(query: string): ReactNode {
  return (
    <Link className="button" to={`/plays/new?${query}`}>
      Log a play
    </Link>
  );
}

function PlaysOfPlayer({ id }: { id: string }): ReactElement {
  const stats = useQuery(api.StatsOfPlayer, { variables: { id } }).data?.player?.playStats;
  if (!stats?.plays) return <Section title="Plays">{stats && <p className="empty">None has been logged.</p>}</Section>;
  const { plays, wins, games, byMonth, mostPlayed } = stats;
  return (
    <>
      <Section
        title="Plays"
        lead={joinWithDots(`${count(plays, "play")} of ${count(games, "game")}`, `${percentOf(wins, plays)} won`)}
      >
        <div className="columns">
          <MonthChart months={byMonth} />
          <WinChart title="Most played" counts={mostPlayed} />
        </div>
        <PlayList filter={{ playerId: id }} first={RECENT} empty="None." />
      </Section>
      <Section title="Ratings">
        <PagedList
          query={api.RatingsOfPlayer}
          variables={{ id }}
          pick={({ player }) => player?.ratings}
          empty={NO_RATINGS}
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
    </>
  );
}

export function PlayerPlays({ id }: { id: string }): ReactElement {
  return (
    <>
      <PlaysOfPlayer id={id} />
      <PlaysOfLogger id={id} />
    </>
  );
}

export function GamePlays({ game }: { game: api.GameRowFragment }): ReactElement {
  const { id } = game;
  const { data } = useQuery(api.StatsOfGame, { variables: { id } });
  const [months = [], own] = [data?.game?.playsByMonth, data?.me?.playStats];
  return (
    <>
      <Section title="Plays" actions={logLink(`game=${id}`)}>
        {months.length > 0 && (
          <div className="columns">
            <MonthChart months={months} />
            {own && own.plays > 0 && <WinChart title="Your wins" counts={[{ ...own, game }]} />}
          </div>
        )}
        <PlayList filter={{ gameId: id }} first={RECENT} empty="None has been logged." />
      </Section>
      {months.length > 0 && (
        <Section title="Ratings">
          <PagedList
            query={api.RatingsOfGame}
            variables={{ id }}
            pick={(page) => page.game?.ratings}
            empty={NO_RATINGS}
          >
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

export function SessionPlays({
  session: { id, viewerCanComment, isCancelled },
}: {
  session: api.FullSessionFragment;
}): ReactElement {
  return (
    <Section title="Plays" actions={viewerCanComment && !isCancelled && logLink(`session=${id}`)}>
      <PlayList filter={{ sessionId: id }} empty="No result has been logged here." />
    </Section>
  );
}
