import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { type FullSessionFragment, SetCohost } from "../generated/operations.ts";
import { PickPlayerButton } from "../players/pick-player-button.tsx";
import { PlayerLine } from "../players/player-line.tsx";
import { Menu } from "../ui/menu.tsx";
import { Section } from "../ui/page.tsx";
import { LaterToo, LaterTooAction } from "./later-too.tsx";
import { MakeOwnerButton, type MemberProps } from "./member-actions.tsx";

interface Props {
  session: FullSessionFragment;
}

export function AddCohostButton({ session }: Props): ReactElement {
  const mutate = useMutate();
  return (
    <PickPlayerButton
      label="Add a co-host"
      except={[session.owner ?? [], session.cohosts].flat().map(({ id }) => id)}
      onPick={(playerId, values) =>
        mutate(SetCohost, { id: session.id, playerId, isCohost: true, andLater: values.has("andLater") })
      }
    >
      <p className="muted">A co-host needs no seat, and can edit, seat, remove, cancel and mark attendance.</p>
      <LaterToo session={session} />
    </PickPlayerButton>
  );
}

function EndCohostingButton({ session, player }: MemberProps): ReactElement | null {
  const mutate = useMutate();
  const isViewer = useViewer().id === player.id;
  if (!isViewer && !session.viewerHasOwnerRights) return null;
  return (
    <LaterTooAction
      session={session}
      question={isViewer ? "Resign as a co-host?" : `Dismiss ${player.name} as a co-host?`}
      consequence="This ends only the co-hosting. A seat is kept."
      run={(andLater) => mutate(SetCohost, { id: session.id, playerId: player.id, isCohost: false, andLater })}
    >
      {isViewer ? "Resign" : "Dismiss"}
    </LaterTooAction>
  );
}

export function Cohosts({ session }: Props): ReactElement | null {
  if (session.cohosts.length === 0) return null;
  return (
    <Section title="Co-hosts">
      <ul className="list">
        {session.cohosts.map((player) => (
          <li key={player.id}>
            <PlayerLine player={player} />
            <Menu label={`More for the co-host ${player.name}`} isCompact>
              <MakeOwnerButton session={session} player={player} />
              <EndCohostingButton session={session} player={player} />
            </Menu>
          </li>
        ))}
      </ul>
    </Section>
  );
}
