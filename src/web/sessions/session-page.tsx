import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, useParams } from "react-router";
import { MatchRow } from "../arcade/match-row.tsx";
import { useRefetchOn } from "../client/use-live.ts";
import { SessionById, SessionChanged, type SessionDetailsFragment, SessionMatches } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Missing, Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { EditAndDelete, InviteLink } from "./owner-tools.tsx";
import { Rosters } from "./rosters.tsx";
import { SeatButton } from "./seat-button.tsx";
import { SessionSummary } from "./session-summary.tsx";

function Details({ session }: { session: SessionDetailsFragment }): ReactElement {
  const { id, hasEnded, viewerCanManage, viewerIsSeated, viewerIsOwner } = session;
  return (
    <SessionSummary
      session={session}
      actions={
        <>
          {viewerCanManage && <EditAndDelete session={session} />}
          <SeatButton session={session} />
        </>
      }
    >
      <Rosters session={session} />
      {viewerCanManage && !hasEnded && <InviteLink session={session} />}
      <Section
        title="Matches"
        actions={
          (viewerIsSeated || viewerIsOwner) &&
          !hasEnded && (
            <Link className="button" to={`/arcade?session=${id}`}>
              Play in this session
            </Link>
          )
        }
      >
        <PagedList
          query={SessionMatches}
          variables={{ id }}
          pick={(data) => data.session?.matches}
          empty="No arcade game has been played here."
        >
          {(match) => <MatchRow match={match} />}
        </PagedList>
      </Section>
    </SessionSummary>
  );
}

export function SessionPage(): ReactElement {
  const { id = "" } = useParams();
  // The update only says that something changed, since the page's lists are paged by queries of their own.
  useRefetchOn(SessionChanged, { id });
  return (
    <Loaded result={useQuery(SessionById, { variables: { id } })}>
      {({ session }) => (session ? <Details session={session} /> : <Missing what="session" />)}
    </Loaded>
  );
}
