import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, Route, Routes, useNavigate, useParams } from "react-router";
import { useRefetchAt } from "../client/use-live.ts";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { ReportButton } from "../moderation/report-button.tsx";
import { wordPoints } from "../tournaments/tournament-words.ts";
import { Action } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { count, formatDay, joinWithDots, listOf } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Menu } from "../ui/menu.tsx";
import { Missing, Page, Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { EditLeagueButton, lastDayOf, NewLeagueButton } from "./league-forms.tsx";

const seasonFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

function describeLeague(league: api.LeagueRowFragment): string {
  const games = listOf(league.games.map(({ name }) => name));
  return joinWithDots(seasonFormat.formatRange(new Date(league.startsAt), lastDayOf(league)), games || "any game");
}

function ScoredPlays({ id, playerId }: { id: string; playerId: string }): ReactElement {
  return (
    <Loaded result={useQuery(api.LeaguePlays, { variables: { id, playerId } })}>
      {({ league }) => (
        <ul className="list tight">
          {league?.playsOf.map(({ play, points, isCounted }) => (
            <li key={play.id}>
              <div className="body">
                <Link to={`/plays/${play.id}`}>{play.game.name}</Link>
                <p className="muted">{joinWithDots(formatDay(play.playedAt), !isCounted && "not among their best")}</p>
              </div>
              {isCounted ? <strong>{wordPoints(points)}</strong> : <s>{wordPoints(points)}</s>}
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}

function Details({ league }: { league: api.LeagueDetailsFragment }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  const { id, nodeId, name, owner, series, placePoints, minPlayers, bestOf, viewerStanding, viewerCanManage } = league;
  useRefetchAt(league.isUpdating ? league.startsAt : null);
  const actions = (
    <>
      {viewerCanManage && <EditLeagueButton league={league} />}
      <Menu label="More" isCompact>
        {viewerCanManage && (
          <Action
            confirm={{ question: "Delete this league?", consequence: "Its plays stay." }}
            run={() => mutate(api.DeleteLeague, { id }).then(() => navigate("/leagues", { replace: true }))}
          >
            Delete
          </Action>
        )}
        <ReportButton nodeId={nodeId} what="league" author={owner} />
      </Menu>
    </>
  );
  return (
    <Page title={name} lead={describeLeague(league)} actions={actions}>
      {league.isUpdating && <p className="notice">The table is being brought up to date.</p>}
      <Section
        title="Table"
        lead={
          viewerStanding &&
          `You are in place ${viewerStanding.place}, with ${wordPoints(viewerStanding.points)} points.`
        }
      >
        <PagedList
          query={api.LeagueStandings}
          variables={{ id }}
          pick={(data) => data.league?.standings}
          preview={league.standings}
          look="list tight"
          empty="No confirmed play counts yet."
        >
          {({ place, player, points, plays, wins }) => (
            <>
              <span className={place === 1 ? "place top" : "place"}>{place}</span>
              <div className="body">
                <Link className="title" to={`/players/${player.id}`}>
                  {player.name}
                </Link>
                <p className="muted">{joinWithDots(count(plays, "play"), count(wins, "win"))}</p>
              </div>
              <DialogButton label={`${wordPoints(points)} points`} title={`The points of ${player.name}`}>
                {() => <ScoredPlays id={id} playerId={player.id} />}
              </DialogButton>
            </>
          )}
        </PagedList>
      </Section>
      <p className="muted">
        Places give {listOf(placePoints.map(wordPoints))} points, and ties split them. A play counts once it is
        confirmed, if every member can see it, it had at least {minPlayers} players and it was not co-operative.{" "}
        {bestOf && `Each player's best ${bestOf} count. `}
        {series && <Link to={`/series/${series.id}`}>Only the plays of its series count.</Link>}
        {!series && league.hasSeries && "Only the plays of its series count, and that is now private or deleted."}
      </p>
    </Page>
  );
}

function LeaguePage(): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(api.LeagueById, { variables: { id } })}>
      {({ league }) => (league ? <Details league={league} /> : <Missing what="league" />)}
    </Loaded>
  );
}

function ListPage(): ReactElement {
  return (
    <Page title="Leagues" lead="A tournament is run from its session's menu." actions={<NewLeagueButton />}>
      <PagedList
        query={api.LeagueList}
        variables={{}}
        pick={({ leagues }) => leagues}
        empty="A league turns a season's plays into a table. There is none yet."
      >
        {(league) => (
          <div className="body">
            <Link className="title covers-row" to={`/leagues/${league.id}`}>
              {league.name}
            </Link>
            <p className="muted">{describeLeague(league)}</p>
          </div>
        )}
      </PagedList>
    </Page>
  );
}

export function Leagues(): ReactElement {
  return (
    <div className="narrow">
      <Routes>
        <Route index element={<ListPage />} />
        <Route path=":id" element={<LeaguePage />} />
        <Route path="*" element={<Missing what="page" />} />
      </Routes>
    </div>
  );
}
