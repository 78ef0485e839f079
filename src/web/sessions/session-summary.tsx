import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import type { PlayerNameFragment, SessionDetailsFragment } from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { RegularOffer } from "../series/regular-offer.tsx";
import { useVisibleSeries } from "../series/use-visible-series.ts";
import { formatSpan } from "../ui/format.ts";
import { Facts, Page } from "../ui/page.tsx";
import { Prose } from "../ui/prose.tsx";
import { useInviteCode, withInviteCode } from "./invite-code.ts";
import { ReplyButtons } from "./reply-buttons.tsx";
import { SessionNotices } from "./session-notices.tsx";
import "./session-page.css";
import { Badges, Seats } from "./session-row.tsx";

interface Props {
  session: SessionDetailsFragment;
  actions: ReactNode;
  children?: ReactNode;
}

function linkTo({ id, name }: PlayerNameFragment): ReactElement {
  return (
    <Link key={id} to={`/players/${id}`}>
      {name}
    </Link>
  );
}

/** Shows the top of a session's page, which is all that an invitation reveals. */
export function SessionSummary({ session, actions, children }: Props): ReactElement {
  const { displayName, game, startsAt, endsAt, location, owner, cohosts, description } = session;
  const series = useVisibleSeries(session.seriesId);
  const inviteCode = useInviteCode();
  return (
    <Page
      title={displayName}
      cover={<Cover id={session.hasGame ? game.id : session.id} picture={session.picture} shape="banner" />}
      actions={
        <>
          {actions}
          <ReplyButtons session={session} />
        </>
      }
      lead={
        <span className="chips">
          {formatSpan(startsAt, endsAt)} <Badges session={session} />
        </span>
      }
    >
      <SessionNotices session={session} />
      <Facts
        facts={{
          Game: session.hasGame ? <Link to={`/games/${game.id}`}>{game.name}</Link> : "Not chosen yet",
          Capacity: <Seats session={session} />,
          Place: location && <Prose text={location} />,
          Owner: owner && linkTo(owner),
          "Co-hosts": cohosts.length > 0 ? <span className="chips">{cohosts.map(linkTo)}</span> : null,
          Series: series && <Link to={withInviteCode(`/series/${series.id}`, inviteCode)}>All its dates</Link>,
        }}
      />
      {description && <Prose text={description} isDescription />}
      {series && !session.hasEnded && !session.isCancelled && !session.viewerIsOwner && !session.viewerWasRemoved && (
        <RegularOffer series={series} />
      )}
      {children}
    </Page>
  );
}
