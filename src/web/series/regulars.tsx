import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { PickPlayerButton } from "../players/pick-player-button.tsx";
import { PlayerLine } from "../players/player-line.tsx";
import { Action } from "../ui/action.tsx";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";

export function Regulars({
  series: { id, owner, regulars, viewerCanManage },
}: {
  series: api.SeriesDetailsFragment;
}): ReactElement {
  const mutate = useMutate();
  return (
    <Section
      title="Regulars"
      actions={
        viewerCanManage && (
          <PickPlayerButton
            label="Add a regular"
            except={regulars.edges.map(({ node }) => node.id)}
            onPick={(playerId) => mutate(api.SetRegular, { id, playerId, isRegular: true })}
          >
            <p className="muted">They get a seat in each coming date, or a place in line where one is full.</p>
          </PickPlayerButton>
        )
      }
    >
      <PagedList
        query={api.Regulars}
        variables={{ id }}
        pick={(data) => data.series?.regulars}
        preview={regulars}
        empty="There are no regulars yet."
      >
        {(player) => (
          <>
            <PlayerLine player={player} />
            {player.id === owner?.id && <span className="badge gold">Owner</span>}
            {viewerCanManage && player.id !== owner?.id && (
              <Action
                confirm={{
                  question: `Drop ${player.name} as a regular?`,
                  consequence: "They lose their seats in the coming dates, but are not barred from joining again.",
                }}
                run={() => mutate(api.SetRegular, { id, playerId: player.id, isRegular: false })}
              >
                Drop
              </Action>
            )}
          </>
        )}
      </PagedList>
    </Section>
  );
}
