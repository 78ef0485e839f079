import { ChevronDown } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { Faces } from "../pictures/faces.tsx";
import { PickPlayerButton } from "../players/pick-player-button.tsx";
import { PlayerLine } from "../players/player-line.tsx";
import { Checkbox } from "../ui/fields.tsx";
import { joinWithDots } from "../ui/format.ts";
import { Menu } from "../ui/menu.tsx";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { Cohosts } from "./cohosts.tsx";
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

/** From this width the roster stands beside the page, where it pushes nothing down. */
const HAS_ASIDE = "(min-width: 68rem)";

interface Props {
  session: api.FullSessionFragment;
}

/** `action` and the children are for hosts. The first is at hand, and the rest are in a menu. */
function Member({
  action,
  children,
  ...member
}: MemberProps & { action?: ReactNode; children?: ReactNode }): ReactElement {
  const { session, player } = member;
  return (
    <>
      <PlayerLine player={player} />
      {player.id === session.owner?.id && <span className="badge gold">Owner</span>}
      {isCohost(member) && <span className="badge gold">Co-host</span>}
      {isAbsent(member) && <span className="badge bad">Absent</span>}
      {session.viewerCanManage && (
        <div className="actions">
          {action}
          <Menu label={`More for ${player.name}`} isCompact>
            {children}
            <RemoveButton {...member} />
          </Menu>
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
      except={session.seated.edges.map(({ node }) => node.id)}
      onPick={(playerId, values) => mutate(api.AddPlayer, { id: session.id, playerId, addSeat: values.has("addSeat") })}
    >
      {session.seatsLeft === 0 && <Checkbox name="addSeat" label="It is full, so add a seat for them" defaultChecked />}
    </PickPlayerButton>
  );
}

function Players({ session }: Props): ReactElement {
  return (
    <Section title="Players">
      <PagedList
        query={api.Seated}
        variables={{ id: session.id }}
        pick={(data) => data.session?.players}
        preview={session.seated}
        empty="No one has a seat yet."
      >
        {(player) => (
          <>
            <Member session={session} player={player} action={<AttendanceButton session={session} player={player} />}>
              <MakeOwnerButton session={session} player={player} />
            </Member>
            <GuestsOf session={session} playerId={player.id} />
          </>
        )}
      </PagedList>
      <div className="actions">
        <AddGuestButton session={session} />
        <AddPlayerButton session={session} />
      </div>
    </Section>
  );
}

function Waitlist({ session }: Props): ReactElement | null {
  if (session.waitlist.totalCount === 0) return null;
  return (
    <Section title="Waitlist">
      <PagedList
        query={api.Waitlist}
        variables={{ id: session.id }}
        pick={(data) => data.session?.waitlist}
        preview={session.waitlist}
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

function Replies({
  session,
  reply,
  preview,
}: Props & { reply: api.Reply; preview: api.RosterFragment }): ReactElement | null {
  if (preview.edges.length === 0) return null;
  return (
    <Section title={REPLY_LABELS[reply]}>
      <PagedList
        query={api.Replies}
        variables={{ id: session.id, reply }}
        pick={(data) => data.session?.replies}
        preview={preview}
      >
        {(player) => <Member session={session} player={player} />}
      </PagedList>
    </Section>
  );
}

/** Shows who is coming as faces, which unfold into the lists. */
export function Rosters({ session }: Props): ReactElement {
  const [startsOpen] = useState(() => matchMedia(HAS_ASIDE).matches);
  const { playerCount, capacity, waitlist, maybes } = session;
  return (
    <details className="card roster" open={startsOpen}>
      <summary>
        <Faces people={session.faces} total={playerCount} />
        <span>
          <span className="title">
            {playerCount} of {capacity} seats taken
          </span>{" "}
          <span className="muted">
            {joinWithDots(
              waitlist.totalCount && `${waitlist.totalCount} waiting`,
              maybes.totalCount && `${maybes.totalCount} maybe`,
            )}
          </span>
        </span>
        <ChevronDown />
      </summary>
      <div className="stack">
        <Players session={session} />
        <Waitlist session={session} />
        <Replies session={session} reply="MAYBE" preview={maybes} />
        <Replies session={session} reply="CANNOT_COME" preview={session.apologies} />
        {session.viewerCanManage && <Cohosts session={session} />}
      </div>
    </details>
  );
}
