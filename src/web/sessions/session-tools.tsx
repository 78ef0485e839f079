import type { ReactElement } from "react";
import { Link } from "react-router";
import { AnnounceButton } from "../announcements/announcement-forms.tsx";
import { useIsShown } from "../app/parts.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { type FullSessionFragment, ResetInviteCode } from "../generated/operations.ts";
import { ReportButton } from "../moderation/report-button.tsx";
import { OpenTableButton } from "../tables/table-forms.tsx";
import { CreateTournamentButton } from "../tournaments/tournament-section.tsx";
import { Menu } from "../ui/menu.tsx";
import { CalendarMenu } from "./calendar-menu.tsx";
import { EditButton } from "./edit-session.tsx";
import { HostActions } from "./hosting.tsx";
import { ShareButton } from "./share-button.tsx";

interface Props {
  session: FullSessionFragment;
}

export function LogPlayLink({ session, isMain = false }: Props & { isMain?: boolean }): ReactElement | null {
  const own = session.tables.findLast(
    ({ viewerIsSeated, startsAt }) => viewerIsSeated && Date.parse(startsAt) <= Date.now(),
  );
  if (!useIsShown("PLAYS") || !session.viewerCanComment || session.isCancelled) return null;
  return (
    <Link
      className={isMain ? "button primary" : "button"}
      to={`/plays/new?session=${session.id}${own ? `&table=${own.id}` : ""}`}
    >
      Log a play
    </Link>
  );
}

/** Once a session has begun, its players' main action is to log what they play. */
export function isUnderWayFor({ startsAt, hasEnded, viewerIsSeated, viewerIsOwner }: FullSessionFragment): boolean {
  return (viewerIsSeated || viewerIsOwner) && (hasEnded || Date.parse(startsAt) <= Date.now());
}

export function SessionTools({ session }: Props): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const { id, inviteCode, hasEnded, isCancelled, viewerCanManage, viewerIsSeated, viewerIsOwner } = session;
  const hasArcade = useIsShown("ARCADE");
  const isOn = !hasEnded && !isCancelled;
  const reach = session.seriesId
    ? "Any member with this link can see this date and join it. The series' page has a link for all its dates."
    : "Any member with this link can see the session and join it.";
  return (
    <div className="tools">
      {isOn && <CalendarMenu session={session} />}
      {(session.visibility === "PUBLIC" || (inviteCode && !hasEnded)) && (
        <ShareButton
          {...{ inviteCode, reach }}
          name={session.displayName}
          path={`/sessions/${id}`}
          reset={() => mutate(ResetInviteCode, { id })}
        />
      )}
      {viewerCanManage && <EditButton session={session} />}
      <Menu label="More">
        {!isUnderWayFor(session) && <LogPlayLink session={session} />}
        {session.hasGame && session.tables.length === 0 && <OpenTableButton night={session} />}
        {hasArcade && isOn && (viewerIsSeated || viewerIsOwner) && (
          <Link className="button" to={`/arcade?session=${id}`}>
            Play in the arcade
          </Link>
        )}
        <Link className="button" to={`/sessions/new?copy=${id}`}>
          Duplicate
        </Link>
        <CreateTournamentButton session={session} />
        {viewerCanManage && <AnnounceButton label="Write to its players" to={{ sessionId: id }} />}
        {viewerCanManage && <HostActions session={session} />}
        <ReportButton nodeId={session.nodeId} what="session" author={session.owner} />
      </Menu>
    </div>
  );
}
