import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { PlayerLine } from "../players/player-line.tsx";
import { Action } from "../ui/action.tsx";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { AddPlayerButton } from "./owner-tools.tsx";

interface Props {
  session: api.SessionDetailsFragment;
}

function Member({
  session,
  player,
  isSeated,
}: Props & { player: api.PlayerNameFragment; isSeated: boolean }): ReactElement {
  const mutate = useMutate();
  const variables = { id: session.id, playerId: player.id };
  const isOwner = player.id === session.owner?.id;
  return (
    <>
      <PlayerLine player={player} />
      {isOwner && <span className="badge gold">Owner</span>}
      {session.viewerCanManage && !isOwner && (
        <div className="actions">
          {isSeated && (
            <Action
              confirm={{
                question: `Hand this session to ${player.name}?`,
                consequence: "From then on they manage it, and only they or an admin can hand it back.",
              }}
              run={() => mutate(api.TransferSession, variables)}
            >
              Make owner
            </Action>
          )}
          {!session.hasEnded && (
            <Action
              confirm={{
                question: `Remove ${player.name}?`,
                consequence: "They cannot come back unless you add them.",
              }}
              run={() => mutate(api.RemovePlayer, variables)}
            >
              Remove
            </Action>
          )}
        </div>
      )}
    </>
  );
}

export function Rosters({ session }: Props): ReactElement {
  const variables = { id: session.id };
  return (
    <div className="columns">
      <Section
        title="Players"
        actions={session.viewerCanManage && !session.hasEnded && <AddPlayerButton session={session} />}
      >
        <PagedList
          query={api.Seated}
          variables={variables}
          pick={(data) => data.session?.players}
          empty="No one has a seat yet."
        >
          {(player) => <Member session={session} player={player} isSeated />}
        </PagedList>
      </Section>
      <Section title="Waitlist">
        <PagedList
          query={api.Waitlist}
          variables={variables}
          pick={(data) => data.session?.waitlist}
          empty="No one is waiting."
        >
          {(player, index) => (
            <>
              <span className="place">{index + 1}</span>
              <Member session={session} player={player} isSeated={false} />
            </>
          )}
        </PagedList>
      </Section>
    </div>
  );
}
