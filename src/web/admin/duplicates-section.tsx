import type { ReactElement } from "react";
import { Link } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { describeGame } from "../games/game-facts.tsx";
import { MERGING } from "../games/merge-button.tsx";
import { LikelyDuplicates, MergeGames } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";

export function DuplicatesSection(): ReactElement {
  const mutate = useMutate();
  return (
    <Section
      title="Likely duplicates"
      lead="Each of these games may be the same as another. Merge the one that should go."
    >
      <PagedList query={LikelyDuplicates} variables={{}} pick={({ games }) => games} empty="No two games look alike.">
        {(game) => (
          <>
            <Link className="body title" to={`/games/${game.id}`}>
              {describeGame(game)}
            </Link>
            <div className="actions">
              {game.lookAlikes.map((other) => (
                <Action
                  key={other.id}
                  confirm={{ question: `Merge ${describeGame(game)}?`, consequence: MERGING }}
                  run={() => mutate(MergeGames, { keepId: other.id, dropId: game.id })}
                >
                  {`Merge into ${describeGame(other)}`}
                </Action>
              ))}
            </div>
          </>
        )}
      </PagedList>
    </Section>
  );
}
