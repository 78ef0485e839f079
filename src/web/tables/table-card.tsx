import type { ReactElement } from "react";
import { Link } from "react-router";
import { IfShown } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { ReportButton } from "../moderation/report-button.tsx";
import { Cover } from "../pictures/cover.tsx";
import { PickPlayerButton } from "../players/pick-player-button.tsx";
import { useInviteCode } from "../sessions/invite-code.ts";
import { Action, type Confirmation } from "../ui/action.tsx";
import { count, formatHours, joinWithDots } from "../ui/format.ts";
import { Menu } from "../ui/menu.tsx";
import { EditTableButton } from "./table-forms.tsx";
import "./tables.css";

type Table = api.TableCardFragment;

interface Props {
  night: api.FullSessionFragment;
  table: Table;
}

function overlaps(one: Table, other: Table): boolean {
  return one.startsAt < other.endsAt && other.startsAt < one.endsAt;
}

/** A table that lasts the whole night needs no hours of its own. */
export function wordTable(table: Table, night: api.NightTablesFragment): string {
  const { startsAt, endsAt, seatsLeft, title, game } = table;
  const hasOwnHours = startsAt !== night.startsAt || endsAt !== night.endsAt;
  const seats = seatsLeft === 0 ? "Full" : `${count(seatsLeft, "seat")} left`;
  return joinWithDots(title && game?.name, hasOwnHours && formatHours(startsAt, endsAt), !night.hasEnded && seats);
}

export function namesAt({ players, guests }: Table): string[] {
  return [...players.map(({ name }) => name), ...guests.map(({ name }) => `${name} (guest)`)];
}

function SitButton({ night, table }: Props): ReactElement | null {
  const mutate = useMutate();
  const inviteCode = useInviteCode();
  const { id: viewerId } = useViewer();
  const { id, viewerIsSeated, seatsLeft } = table;
  if (night.hasEnded || night.viewerWasRemoved) return null;

  function askIfHostOf(left: Table | undefined): Confirmation | undefined {
    if (left?.host?.id !== viewerId || night.viewerCanManage) return undefined;
    const consequence =
      namesAt(left).length > 1 ? "It passes to its longest-seated player." : "It is empty, so it ends.";
    return { question: `Give up your table “${left.displayName}”?`, consequence };
  }

  if (viewerIsSeated) {
    return (
      <Action confirm={askIfHostOf(table)} run={() => mutate(api.LeaveTable, { id })}>
        Get up
      </Action>
    );
  }
  const canGetIn = night.viewerIsSeated || (night.seatsLeft > 0 && (night.isSignUpOpen || night.viewerCanManage));
  if (night.isCancelled || seatsLeft === 0 || !canGetIn) return null;
  const former = night.tables.find((other) => other.viewerIsSeated && overlaps(other, table));
  return (
    <Action
      tone={former ? "plain" : "primary"}
      confirm={askIfHostOf(former)}
      run={() => mutate(api.JoinTable, { id, inviteCode })}
    >
      {former ? "Move here" : "Sit here"}
    </Action>
  );
}

/** Hosts seat and unseat anyone, and a member their own guests. */
function SeatingActions({ night, table }: Props): ReactElement {
  const mutate = useMutate();
  const { id: viewerId } = useViewer();
  const { id, players, guests, viewerCanManage } = table;
  const isOwn = (guest: { broughtBy: { id: string } }): boolean => guest.broughtBy.id === viewerId;
  const hasRoom = table.seatsLeft > 0 && !night.isCancelled;
  const waitingGuests = night.guests.filter(
    (guest) => hasRoom && isOwn(guest) && !guests.some((each) => each.id === guest.id),
  );
  const leavers = [
    ...players
      .filter((player) => viewerCanManage && player.id !== viewerId)
      .map((player) => ({ ...player, who: { playerId: player.id } })),
    ...guests
      .filter((guest) => viewerCanManage || isOwn(guest))
      .map((guest) => ({ ...guest, who: { guestId: guest.id } })),
  ];
  return (
    <>
      {night.viewerCanManage && hasRoom && (
        <PickPlayerButton
          label="Seat a player"
          submit="Seat"
          except={players.map((player) => player.id)}
          onPick={(playerId) => mutate(api.JoinTable, { id, playerId })}
        />
      )}
      {waitingGuests.map((guest) => (
        <Action
          key={guest.id}
          run={() => mutate(api.JoinTable, { id, guestId: guest.id })}
        >{`Seat ${guest.name} here`}</Action>
      ))}
      {leavers.map(({ name, who }) => (
        <Action key={JSON.stringify(who)} run={() => mutate(api.LeaveTable, { id, ...who })}>{`Unseat ${name}`}</Action>
      ))}
    </>
  );
}

function TableMenu({ night, table }: Props): ReactElement {
  const mutate = useMutate();
  const { id, nodeId, displayName, host, viewerCanManage } = table;
  return (
    <Menu label={`More for ${displayName}`} isCompact>
      {!night.isCancelled && !night.viewerWasRemoved && (
        <IfShown part="PLAYS">
          <Link className="button" to={`/plays/new?session=${night.id}&table=${id}`}>
            Log a play
          </Link>
        </IfShown>
      )}
      {!night.hasEnded && <SeatingActions {...{ night, table }} />}
      {viewerCanManage && !night.hasEnded && <EditTableButton {...{ night, table }} />}
      {viewerCanManage && (
        <Action
          confirm={{
            question: `Close “${displayName}”?`,
            consequence: "Its players are told, and keep their seats for the night.",
          }}
          run={() => mutate(api.DeleteTable, { id })}
        >
          Close the table
        </Action>
      )}
      <ReportButton nodeId={nodeId} what="table" author={host} />
    </Menu>
  );
}

export function TableCard({ night, table }: Props): ReactElement {
  const { id, displayName, game, note, host, viewerIsSeated } = table;
  return (
    <li className="table-card">
      <Cover id={game?.id ?? id} picture={game?.picture} shape="tile" />
      <div>
        <p className="chips">
          <span className="title">{displayName}</span>
          {viewerIsSeated && <span className="badge good">Your table</span>}
        </p>
        <p className="muted">{joinWithDots(wordTable(table, night), host && `with ${host.name}`)}</p>
      </div>
      <div className="table-people">
        <div>
          <p>{namesAt(table).join(", ") || "No one sits here yet."}</p>
          {note && <p className="muted prose">{note}</p>}
        </div>
        <SitButton {...{ night, table }} />
      </div>
      <TableMenu {...{ night, table }} />
    </li>
  );
}
