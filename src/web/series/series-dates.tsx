import type { ReactElement } from "react";
import { Link } from "react-router";
import { SeriesDates, type SeriesDetailsFragment, type SessionRowFragment } from "../generated/operations.ts";
import { useInviteCode, withInviteCode } from "../sessions/invite-code.ts";
import { SeatButton } from "../sessions/seat-button.tsx";
import { Badges, Seats } from "../sessions/session-row.tsx";
import { joinWithDots, VIEWER_ZONE } from "../ui/format.ts";
import { PagedList } from "../ui/paged-list.tsx";
import { formatInZone } from "../ui/zoned-time.ts";

/** The dates of a series share a name, so each goes by its start. */
function DateRow({ session }: { session: SessionRowFragment }): ReactElement {
  const inviteCode = useInviteCode();
  const { id, startsAt, displayName, location, isCancelled } = session;
  return (
    <>
      <div className="body">
        <div className="chips">
          <Link className="title" to={withInviteCode(`/sessions/${id}`, inviteCode)}>
            {formatInZone(startsAt, VIEWER_ZONE)}
          </Link>
          <Badges session={session} />
        </div>
        <p className="muted">{joinWithDots(displayName, location)}</p>
      </div>
      {!isCancelled && <Seats session={session} />}
      <div className="seat-action">
        <SeatButton session={session} inviteCode={inviteCode} />
      </div>
    </>
  );
}

export function ComingDates({ series: { id, next } }: { series: SeriesDetailsFragment }): ReactElement {
  return (
    <PagedList
      query={SeriesDates}
      variables={{ id, inviteCode: useInviteCode() }}
      pick={(data) => data.series?.sessions}
      preview={next}
      empty="No date is to come."
    >
      {(session) => <DateRow session={session} />}
    </PagedList>
  );
}
