import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, useParams } from "react-router";
import { MatchRow } from "../arcade/match-row.tsx";
import { useRefetchOn } from "../client/use-live.ts";
import { useMutate } from "../client/use-mutate.ts";
import { CommentThread } from "../comments/comment-thread.tsx";
import * as api from "../generated/operations.ts";
import { PictureButton } from "../pictures/picture-button.tsx";
import { SessionPlays } from "../plays/play-sections.tsx";
import { SessionPolls } from "../polls/session-polls.tsx";
import { Suggestions } from "../shelves/suggestions.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Missing, Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { EditButton } from "./edit-session.tsx";
import { Hosting } from "./hosting.tsx";
import { useInviteCode } from "./invite-code.ts";
import { InviteLink } from "./invite-link.tsx";
import { Rosters } from "./rosters.tsx";
import { SeatButton } from "./seat-button.tsx";
import { SessionSummary } from "./session-summary.tsx";

interface Props {
  session: api.FullSessionFragment;
}

function Matches({ session }: Props): ReactElement {
  const { id, hasEnded, isCancelled, viewerIsSeated, viewerIsOwner } = session;
  return (
    <Section
      title="Matches"
      actions={
        (viewerIsSeated || viewerIsOwner) &&
        !hasEnded &&
        !isCancelled && (
          <Link className="button" to={`/arcade?session=${id}`}>
            Play in this session
          </Link>
        )
      }
    >
      <PagedList
        query={api.SessionMatches}
        variables={{ id }}
        pick={(data) => data.session?.matches}
        empty="No arcade game has been played here."
      >
        {(match) => <MatchRow match={match} />}
      </PagedList>
    </Section>
  );
}

/** Shows what an invite code alone does not. */
function Inside({ session }: Props): ReactElement {
  const { id, hasEnded, viewerCanManage } = session;
  const mutate = useMutate({ refreshes: false });
  // The update only says that something changed, since the page's lists are paged by queries of their own.
  useRefetchOn(api.SessionChanged, { id });
  return (
    <>
      <Rosters session={session} />
      {!hasEnded && !session.isCancelled && <Suggestions session={session} />}
      <SessionPlays session={session} />
      {viewerCanManage && <Hosting session={session} />}
      {viewerCanManage && !hasEnded && (
        <InviteLink
          inviteCode={session.inviteCode}
          path={`/sessions/${id}`}
          lead={
            session.seriesId
              ? "Any member with this link can see this date and join it. The series' page has a link for all its dates."
              : "Any member with this link can see the session and join it."
          }
          reset={() => mutate(api.ResetInviteCode, { id })}
        />
      )}
      <SessionPolls sessionId={id} canCreate={viewerCanManage && !hasEnded && !session.isCancelled} />
      <CommentThread session={session} />
      <Matches session={session} />
    </>
  );
}

function Details({ session }: Props): ReactElement {
  const inviteCode = useInviteCode();
  const { visibility, viewerCanComment, viewerIsSeated, viewerWaitlistPosition } = session;
  const hasOnlyCode =
    inviteCode && visibility === "PRIVATE" && !viewerCanComment && !viewerIsSeated && !viewerWaitlistPosition;
  return (
    <SessionSummary
      session={session}
      actions={
        <>
          {session.viewerCanManage && <EditButton session={session} />}
          {session.viewerCanManage && <PictureButton nodeId={session.nodeId} hasPicture={session.hasOwnPicture} />}
          <SeatButton session={session} inviteCode={inviteCode} />
        </>
      }
    >
      {!hasOnlyCode && <Inside session={session} />}
    </SessionSummary>
  );
}

export function SessionPage(): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(api.SessionById, { variables: { id, inviteCode: useInviteCode() } })}>
      {({ session }) => (session ? <Details key={session.id} session={session} /> : <Missing what="session" />)}
    </Loaded>
  );
}
