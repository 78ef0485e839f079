import { CalendarDays, Dices, type LucideIcon, MapPin, Repeat, UserRound } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import type { SessionDetailsFragment } from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { RegularOffer } from "../series/regular-offer.tsx";
import { formatDayHeading, formatHours } from "../ui/format.ts";
import { Page } from "../ui/page.tsx";
import { Prose } from "../ui/prose.tsx";
import { useInviteCode, withInviteCode } from "./invite-code.ts";
import { ReplyButtons } from "./reply-buttons.tsx";
import { SeatButton } from "./seat-button.tsx";
import { SessionNotices } from "./session-notices.tsx";
import "./session-page.css";
import { Badges, patternOf, Seats } from "./session-row.tsx";
import { TurnoutNotes } from "./turnout-notes.tsx";

function Line({ icon: Icon, label, children }: { icon: LucideIcon; label: string; children: ReactNode }): ReactElement {
  return (
    <div>
      <dt>
        <Icon role="img" aria-label={label} />
      </dt>
      <dd>{children}</dd>
    </div>
  );
}

function Lines({ session }: { session: SessionDetailsFragment }): ReactElement {
  const { game, startsAt, endsAt, location, owner, cohosts, series } = session;
  const inviteCode = useInviteCode();
  const hosts = [owner ?? [], cohosts].flat();
  return (
    <dl className="session-lines">
      <Line icon={CalendarDays} label="Time">
        <strong>{formatDayHeading(startsAt)}</strong> <span>{formatHours(startsAt, endsAt)}</span>
      </Line>
      {location && (
        <Line icon={MapPin} label="Place">
          <Prose text={location} />
        </Line>
      )}
      <Line icon={Dices} label="Game">
        {session.hasGame ? <Link to={`/games/${game.id}`}>{game.name}</Link> : "Not chosen yet"}
      </Line>
      {hosts.length > 0 && (
        <Line icon={UserRound} label="Hosts">
          {hosts.map(({ id, name }) => (
            <Link key={id} to={`/players/${id}`}>
              {name}
            </Link>
          ))}
        </Line>
      )}
      {series?.viewerCanOpen && (
        <Line icon={Repeat} label="Series">
          <Link to={withInviteCode(`/series/${series.id}`, inviteCode)}>All its dates</Link>
        </Line>
      )}
    </dl>
  );
}

interface Props {
  session: SessionDetailsFragment;
  /** This goes before the viewer's answer. */
  action?: ReactNode;
  tools?: ReactNode;
  /** With none, only the number of seats shows. */
  roster?: ReactNode;
  children?: ReactNode;
}

/** Shows the top of a session's page, which is all that an invitation reveals. */
export function SessionSummary({ session, action, tools, roster, children }: Props): ReactElement {
  const { displayName, description, series, picture } = session;
  const isOpenToRegulars =
    !session.hasEnded && !session.isCancelled && !session.viewerIsOwner && !session.viewerWasRemoved;
  return (
    <Page
      title={displayName}
      cover={<Cover id={patternOf(session)} picture={picture && { url: picture.large }} shape="banner" />}
      actions={<Badges session={session} />}
    >
      <div className="with-aside">
        <div className="stack">
          <SessionNotices session={session} />
          <Lines session={session} />
          <TurnoutNotes session={session} />
          <div className="actions answers">
            {action}
            <SeatButton session={session} inviteCode={useInviteCode()} />
            <ReplyButtons session={session} />
          </div>
          {tools}
          {description && <Prose text={description} isDescription />}
        </div>
        <div className="aside stack">
          {roster ?? <Seats session={session} />}
          {series?.viewerCanOpen && isOpenToRegulars && <RegularOffer series={series} />}
        </div>
        {children && <div className="page">{children}</div>}
      </div>
    </Page>
  );
}
