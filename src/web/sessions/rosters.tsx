import type { ReactElement, ReactNode } from "react";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { PickPlayerButton } from "../players/pick-player-button.tsx";
import { PlayerLine } from "../players/player-line.tsx";
import { Checkbox } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { AddGuestButton, GuestsOf } from "./guests.tsx";
import {
  AttendanceButton,
  isAbsent,
  isCohost,
  MakeOwnerButton,
  type MemberProps,
  RemoveButton,
  SeatWaiterButton,
} from "./member-actions.tsx";
import { REPLY_LABELS } from "./reply-buttons.tsx";

interface Props {
  session: api.FullSessionFragment;
}

/** The children are a host's buttons. */
function Member({ children, ...member }: MemberProps & { children?: ReactNode }): ReactElement {
  const { session, player } = member;
  return (
    <>
      <PlayerLine player={player} />
      {player.id === session.owner?.id && <span className="badge gold">Owner</span>}
      {isCohost(member) && <span className="badge gold">Co-host</span>}
      {isAbsent(member) && <span className="badge bad">Absent</span>}
      {session.viewerCanManage && (
        <div className="actions">
          {children}
          <RemoveButton {...member} />
        </div>
      )}
    </>
  );
}

function AddPlayerButton({ session }: Props): ReactElement | null {
  const mutate = useMutate();
  if (!session.viewerCanManage || session.hasEnded || session.isCancelled) return null;
  return (
    <PickPlayerButton
      label="Add a player"
      onPick={(playerId, values) => mutate(api.AddPlayer, { id: session.id, playerId, addSeat: values.has("addSeat") })}
    >
      {session.seatsLeft === 0 && <Checkbox name="addSeat" label="It is full, so add a seat for them" defaultChecked />}
    </PickPlayerButton>
  );
}

function Players({ session }: Props): ReactElement {
  return (
    <Section
      title="Players"
      actions={
        <>
          <AddGuestButton session={session} />
          <AddPlayerButton session={session} />
        </>
      }
    >
      <PagedList
        query={api.Seated}
        variables={{ id: session.id }}
        pick={(data) => data.session?.players}
        empty="No one has a seat yet."
      >
        {(player) => (
          <>
            <Member session={session} player={player}>
              <AttendanceButton session={session} player={player} />
              <MakeOwnerButton session={session} player={player} />
            </Member>
            <GuestsOf session={session} playerId={player.id} />
          </>
        )}
      </PagedList>
    </Section>
  );
}

function Waitlist({ session }: Props): ReactElement {
  return (
    <Section title="Waitlist">
      <PagedList
        query={api.Waitlist}
        variables={{ id: session.id }}
        pick={(data) => data.session?.waitlist}
        empty="No one is waiting."
      >
        {(player, index) => (
          <>
            <span className="place">{index + 1}</span>
            <Member session={session} player={player}>
              <SeatWaiterButton session={session} player={player} />
            </Member>
          </>
        )}
      </PagedList>
    </Section>
  );
}

function Replies({ session, reply }: Props & { reply: api.Reply }): ReactElement {
  return (
    <Section title={REPLY_LABELS[reply]}>
      <PagedList
        query={api.Replies}
        variables={{ id: session.id, reply }}
        pick={(data) => data.session?.replies}
        empty="No one."
      >
        {(player) => <Member session={session} player={player} />}
      </PagedList>
    </Section>
  );
}

export function Rosters({ session }: Props): ReactElement {
  return (
    <div className="columns roster">
      <Players session={session} />
      <div className="stack">
        <Waitlist session={session} />
        {session.maybes.totalCount > 0 && <Replies session={session} reply="MAYBE" />}
        {session.apologies.totalCount > 0 && <Replies session={session} reply="CANNOT_COME" />}
      </div>
    </div>
  );
}
