import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import {
  ConfirmPlay,
  type PlayFilter,
  type PlayPageFragment,
  type PlayRowFragment,
  Plays,
} from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { Action } from "../ui/action.tsx";
import { formatDay, joinWithDots } from "../ui/format.ts";
import { PagedList } from "../ui/paged-list.tsx";

export function outcomeOf({ results }: PlayRowFragment): string {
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
      <Cover id={play.game.id} picture={play.game.picture} shape="tile" />
      <div className="body">
        <div className="chips">
          <Link className="title covers-row" to={`/plays/${play.id}`}>
            {play.game.name}
          </Link>
          {play.isConfirmed && <span className="badge good">Confirmed</span>}
        </div>
        <p className="muted">{joinWithDots(formatDay(play.playedAt), outcomeOf(play))}</p>
      </div>
      <ConfirmButton play={play} />
    </>
  );
}

interface ListProps {
  filter: PlayFilter;
  preview?: PlayPageFragment;
  empty?: ReactNode;
}

export function PlayList({ filter, ...list }: ListProps): ReactElement {
  return (
    <PagedList query={Plays} variables={{ filter }} pick={({ plays }) => plays} {...list}>
      {(play) => <PlayRow play={play} />}
    </PagedList>
  );
}
