import type { ReactElement } from "react";
import { useViewer } from "../../app/viewer.tsx";
import { Matches, type MatchFilter, type MatchStatus } from "../../generated/operations.ts";
import type { Options } from "../../ui/fields.tsx";
import { Filters, SelectFilter, useFilters } from "../../ui/filters.tsx";
import { Section } from "../../ui/page.tsx";
import { PagedList } from "../../ui/paged-list.tsx";
import { MatchRow } from "../match-row.tsx";

const STATUSES: [MatchStatus, string][] = [
  ["RUNNING", "Running"],
  ["FINISHED", "Finished"],
  ["ABANDONED", "Abandoned"],
];

function MatchList({ filter, empty }: { filter: MatchFilter; empty: string }): ReactElement {
  return (
    <PagedList query={Matches} variables={{ filter }} pick={(data) => data.matches} empty={empty}>
      {(match) => <MatchRow match={match} />}
    </PagedList>
  );
}

export function RunningMatches(): ReactElement {
  return (
    <Section title="Your running matches">
      <MatchList filter={{ playerId: useViewer().id, status: "RUNNING" }} empty="You have no match under way." />
    </Section>
  );
}

export function AllMatches({ games }: { games: { id: string; name: string }[] }): ReactElement {
  const [params] = useFilters();
  const gameId = params.get("game");
  const status = STATUSES.find(([value]) => value === params.get("status"))?.[0];
  const gameOptions: Options = games.map(({ id, name }) => [id, name]);
  return (
    <Section title="Watch and replay">
      <Filters>
        <SelectFilter name="game" label="Game" options={[["", "Any"], ...gameOptions]} />
        <SelectFilter name="status" label="Status" options={[["", "Any"], ...STATUSES]} />
      </Filters>
      <MatchList filter={{ gameId, status }} empty="No match was found." />
    </Section>
  );
}
