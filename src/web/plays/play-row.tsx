import { useQuery } from "@apollo/client/react";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { ConfirmPlay, type PlayFilter, type PlayRowFragment, Plays } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { DateTile } from "../ui/date-tile.tsx";
import { joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";

function outcomeOf({ results }: PlayRowFragment): string {
  const namesOf = (isWinner: boolean): string =>
    results.flatMap((result) => (result.isWinner === isWinner ? result.name : [])).join(", ");
  const [winners, others] = [namesOf(true), namesOf(false)];
  return winners ? joinWithDots(`Won by ${winners}`, others && `against ${others}`) : joinWithDots("No winner", others);
}

export function ConfirmButton({ play: { id, viewerCanConfirm } }: { play: PlayRowFragment }): ReactElement | null {
  const mutate = useMutate();
  if (!viewerCanConfirm) return null;
  return (
    <Action tone="primary" run={() => mutate(ConfirmPlay, { id })}>
      Confirm
    </Action>
  );
}

function PlayRow({ play }: { play: PlayRowFragment }): ReactElement {
  return (
    <>
      <DateTile instant={play.playedAt} />
      <div className="body">
        <div className="chips">
          <Link className="title" to={`/plays/${play.id}`}>
            {play.game.name}
          </Link>
          {play.isConfirmed && <span className="badge good">Confirmed</span>}
        </div>
        <p className="muted">{outcomeOf(play)}</p>
      </div>
      <ConfirmButton play={play} />
    </>
  );
}

export function PlayList({
  filter,
  first = 20,
  empty,
}: {
  filter: PlayFilter;
  first?: number;
  empty: ReactNode;
}): ReactElement {
  return (
    <PagedList query={Plays} variables={{ filter, first }} pick={({ plays }) => plays} empty={empty}>
      {(play) => <PlayRow play={play} />}
    </PagedList>
  );
}

/** Shows nothing if no play waits for the viewer. */
export function PlaysToConfirm(): ReactElement | null {
  const variables = { filter: { viewerCanConfirm: true }, first: 5 };
  if (!useQuery(Plays, { variables }).data?.plays.edges.length) return null;
  return (
    <Section title="Is this how it went?" lead="A play counts for ratings and quests once you confirm it.">
      <PlayList {...variables} empty="None." />
    </Section>
  );
}
