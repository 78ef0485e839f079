import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Checkbox } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import type { Values } from "../ui/form-values.ts";
import { LaterTooAction } from "./later-too.tsx";

export interface MemberProps {
  session: api.FullSessionFragment;
  player: api.PlayerNameFragment;
}

export function isAbsent({ session, player }: MemberProps): boolean {
  return session.absentees.some(({ id }) => id === player.id);
}

export function isCohost({ session, player }: MemberProps): boolean {
  return session.cohosts.some(({ id }) => id === player.id);
}

export function MakeOwnerButton({ session, player }: MemberProps): ReactElement | null {
  const mutate = useMutate();
  if (!session.viewerHasOwnerRights || player.id === session.owner?.id) return null;
  return (
    <LaterTooAction
      session={session}
      question={`Hand this session to ${player.name}?`}
      consequence="From then on they manage it, and only they or an admin can hand it back."
      run={(andLater) => mutate(api.TransferSession, { id: session.id, playerId: player.id, andLater })}
    >
      Make owner
    </LaterTooAction>
  );
}

export function RemoveButton({
  session,
  player,
  label = "Remove",
}: MemberProps & { label?: string }): ReactElement | null {
  const mutate = useMutate();
  const isViewer = useViewer().id === player.id;
  const isOutOfReach =
    player.id === session.owner?.id || (isCohost({ session, player }) && !session.viewerHasOwnerRights);
  if (!session.viewerCanManage || isViewer || isOutOfReach) return null;
  const { id, series, hasEnded } = session;
  const hasOwnLink = session.visibility === "PRIVATE" && !hasEnded;
  const hasSeriesLink = series?.visibility === "PRIVATE" && series.viewerCanManage;

  async function remove(andLater: boolean, values: Values): Promise<void> {
    await mutate(api.RemovePlayer, { id, playerId: player.id, andLater });
    if (!values.has("replacesLinks")) return;
    if (hasOwnLink) await mutate(api.ResetInviteCode, { id });
    if (hasSeriesLink) await mutate(api.ResetSeriesInviteCode, { id: series.id });
  }
  const consequence = "They cannot come back, vote or comment unless a host adds them. Their guests leave too.";
  const linkOffer = (hasOwnLink || hasSeriesLink) && (
    <Checkbox
      name="replacesLinks"
      label={`Replace the invite link${hasSeriesLink ? ", also that of the series" : ""}, so that they cannot pass it on`}
    />
  );
  if (!hasEnded) {
    return (
      <LaterTooAction {...{ session, consequence }} question={`Remove ${player.name}?`} run={remove} fields={linkOffer}>
        {label}
      </LaterTooAction>
    );
  }
  if (!series?.viewerCanManage) return null;
  return (
    <FormButton
      label={label}
      title={`Remove ${player.name} from the later dates?`}
      tone="danger"
      onSubmit={(values) => remove(true, values)}
    >
      <p>{consequence}</p>
      {linkOffer}
    </FormButton>
  );
}

export function AttendanceButton({ session, player }: MemberProps): ReactElement | null {
  const mutate = useMutate();
  const hasStarted = session.hasEnded || Date.parse(session.startsAt) <= Date.now();
  if (!hasStarted || session.isCancelled) return null;
  const wasAbsent = isAbsent({ session, player });
  return (
    <Action run={() => mutate(api.SetAttendance, { id: session.id, playerId: player.id, attended: wasAbsent })}>
      {wasAbsent ? "Mark present" : "Mark absent"}
    </Action>
  );
}

export function SeatWaiterButton({ session, player }: MemberProps): ReactElement | null {
  const mutate = useMutate();
  if (session.hasEnded || session.isCancelled) return null;
  return (
    <Action run={() => mutate(api.AddPlayer, { id: session.id, playerId: player.id, addSeat: true })}>
      Add a seat
    </Action>
  );
}
