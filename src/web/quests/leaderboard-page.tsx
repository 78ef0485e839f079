import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { AroundMe, Leaderboard, type StandingRowFragment } from "../generated/operations.ts";
import { PlayerLine } from "../players/player-line.tsx";
import { Filters, TextFilter, useFilters } from "../ui/filters.tsx";
import { startOfDay } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Page, Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { RegionFilter, RegionStatistics } from "./regions.tsx";

function Standing({ standing: { place, score, player } }: { standing: StandingRowFragment }): ReactElement {
  return (
    <div className="row tight">
      <span className={place <= 3 ? "place top" : "place"}>{place}</span>
      <PlayerLine player={player} detail={`rank ${player.rank}`} />
      <b className="figure">{score.toLocaleString()}</b>
    </div>
  );
}

export function LeaderboardPage(): ReactElement {
  const [params] = useFilters();
  const board = {
    regionId: params.get("region"),
    since: startOfDay(params.get("from")),
    until: startOfDay(params.get("to"), 1),
  };
  const around = useQuery(AroundMe, { variables: { ...board, playerId: useViewer().id } });
  return (
    <Page
      title="Leaderboards"
      actions={
        <Link className="button" to="/quests">
          Back to the board
        </Link>
      }
    >
      <Filters>
        <RegionFilter />
        <TextFilter name="from" label="Points earned from" type="date" />
        <TextFilter name="to" label="Up to and including" type="date" />
      </Filters>
      <div className="columns">
        <Section title="From the top">
          <PagedList
            query={Leaderboard}
            variables={board}
            pick={({ leaderboard }) => leaderboard}
            empty="No one is on this board."
          >
            {(standing) => <Standing standing={standing} />}
          </PagedList>
        </Section>
        <div className="page">
          <Section title="Around you">
            <Loaded result={around}>
              {({ leaderboardAround: standings }) =>
                standings.length === 0 ? (
                  <p className="empty">You are not on this board.</p>
                ) : (
                  <ul className="list">
                    {standings.map((standing) => (
                      <li key={standing.player.id}>
                        <Standing standing={standing} />
                      </li>
                    ))}
                  </ul>
                )
              }
            </Loaded>
          </Section>
          <RegionStatistics />
        </div>
      </div>
    </Page>
  );
}
