import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useParams } from "react-router";
import { AnnouncementsSection } from "../announcements/announcement-card.tsx";
import { useIsShown } from "../app/parts.tsx";
import { MatchRow } from "../arcade/match-row.tsx";
import { useRefetchOn } from "../client/use-live.ts";
import { CommentThread } from "../comments/comment-thread.tsx";
import * as api from "../generated/operations.ts";
import { PlayList } from "../plays/play-row.tsx";
import { PollRows } from "../polls/poll-row.tsx";
import { Suggestions } from "../shelves/suggestions.tsx";
import { TablesSection } from "../tables/tables-section.tsx";
import { TournamentLink } from "../tournaments/tournament-section.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Missing, Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { useInviteCode } from "./invite-code.ts";
import { Rosters } from "./rosters.tsx";
import { SessionSummary } from "./session-summary.tsx";
import { isUnderWayFor, LogPlayLink, SessionTools } from "./session-tools.tsx";

interface Props {
  session: api.FullSessionFragment;
  plays: api.PlayPageFragment;
}

/** Shows what an invite code alone does not. */
function Inside({ session, plays }: Props): ReactElement {
  const { id, polls, matches, announcements } = session;
  useRefetchOn(api.SessionChanged, { id });
  const [hasPlays, hasArcade] = [useIsShown("PLAYS"), useIsShown("ARCADE")];
  return (
    <SessionSummary
      session={session}
      action={isUnderWayFor(session) && <LogPlayLink session={session} isMain />}
      tools={<SessionTools session={session} />}
      roster={<Rosters session={session} />}
    >
      {session.tournament && <TournamentLink tournament={session.tournament} />}
      <AnnouncementsSection page={announcements} all={`session=${id}`} />
      <TablesSection night={session} />
      <CommentThread session={session} />
      {polls.length > 0 && (
        <Section title="Polls">
          <PollRows polls={polls} />
        </Section>
      )}
      {!session.hasEnded && !session.isCancelled && session.tables.length === 0 && <Suggestions session={session} />}
      {hasPlays && plays.edges.length > 0 && (
        <Section title="Plays">
          <PlayList filter={{ sessionId: id }} preview={plays} />
        </Section>
      )}
      {hasArcade && matches.edges.length > 0 && (
        <Section title="Matches">
          <PagedList
            query={api.SessionMatches}
            variables={{ id }}
            pick={(data) => data.session?.matches}
            preview={matches}
          >
            {(match) => <MatchRow match={match} />}
          </PagedList>
        </Section>
      )}
    </SessionSummary>
  );
}

export function SessionPage(): ReactElement {
  const { id = "" } = useParams();
  const inviteCode = useInviteCode();
  return (
    <Loaded result={useQuery(api.SessionById, { variables: { id, inviteCode } })}>
      {({ session, plays }) => {
        if (!session) return <Missing what="session" />;
        const { visibility, viewerCanComment, viewerIsSeated, viewerWaitlistPosition } = session;
        const hasOnlyCode =
          inviteCode && visibility === "PRIVATE" && !viewerCanComment && !viewerIsSeated && !viewerWaitlistPosition;
        return hasOnlyCode ? <SessionSummary session={session} /> : <Inside key={session.id} {...{ session, plays }} />;
      }}
    </Loaded>
  );
}
