import type { ApolloClient } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { Zap } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { AnnouncementCard } from "../announcements/announcement-card.tsx";
import { useIsShown } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import { Unreachable } from "../device/unreachable.tsx";
import { Home, type HomeQuery, Me } from "../generated/operations.ts";
import { PlayList } from "../plays/play-row.tsx";
import { PollRows } from "../polls/poll-row.tsx";
import { SessionList, SESSIONS_BY_DAY } from "../sessions/session-row.tsx";
import { startOfDay, toLocalInputs } from "../ui/format.ts";
import { Label } from "../ui/label.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Rows } from "../ui/paged-list.tsx";
import { FirstSteps } from "./first-steps.tsx";
import "./home.css";
import { NextSession } from "./next-session.tsx";
import { OwnDetails } from "./own-details.tsx";

/** The week runs to the end of the same weekday, so that a weekly night is always in it. */
const DAYS_SHOWN = 8;

function Owed({ polls, toConfirm }: HomeQuery): ReactElement | null {
  const unanswered = polls.edges
    .map(({ node }) => node)
    .filter(({ viewerCanVote, options }) => viewerCanVote && !options.some(({ viewerAnswer }) => viewerAnswer));
  const hasPlays = useIsShown("PLAYS") && toConfirm.edges.length > 0;
  if (unanswered.length === 0 && !hasPlays) return null;
  return (
    <Section title="Waiting for you">
      {unanswered.length > 0 && (
        <div>
          <p className="list-heading">Polls to answer</p>
          <PollRows polls={unanswered} />
        </div>
      )}
      {hasPlays && (
        <div>
          <p className="list-heading">Is this how it went?</p>
          <PlayList filter={{ viewerCanConfirm: true }} preview={toConfirm} />
        </div>
      )}
    </Section>
  );
}

function Content({ home, weekEndsAt }: { home: HomeQuery; weekEndsAt: string }): ReactElement {
  const next = home.next.edges[0]?.node;
  const others = home.own.edges.filter(({ node }) => node.id !== next?.id);
  const playNow = home.anyGame.edges.length > 0 && (
    <Link className="button" to="/sessions/now">
      <Label icon={Zap}>Play now</Label>
    </Link>
  );
  return (
    <Page title={`Welcome, ${useViewer().name}`} actions={playNow}>
      <div className="with-aside">
        <div className="page">
          <Rows edges={home.pinned.edges}>{(announcement) => <AnnouncementCard announcement={announcement} />}</Rows>
          {home.now.edges.length > 0 && (
            <Section title="Looking for players now">
              <Rows edges={home.now.edges}>{SESSIONS_BY_DAY.children}</Rows>
            </Section>
          )}
          <FirstSteps {...home} />
          {next && <NextSession session={next} />}
          <Owed {...home} />
          {home.anySession.edges.length > 0 && (
            <Section title="Open this week" actions={<Link to="/sessions">All sessions</Link>}>
              <SessionList
                filter={{ state: "OPEN", viewerTakesPart: false, isPlayNow: false, to: weekEndsAt }}
                preview={home.open}
                empty={
                  <>
                    No other seat is free this week. <Link to="/sessions?state=open">Look further ahead</Link>
                  </>
                }
              />
            </Section>
          )}
          {others.length > 0 && (
            <Section title="Also in your plans">
              <Rows edges={others} {...SESSIONS_BY_DAY} />
            </Section>
          )}
        </div>
        <OwnDetails {...home} />
      </div>
    </Page>
  );
}

function endOfWeek(): string {
  return startOfDay(toLocalInputs(new Date())[0], DAYS_SHOWN) ?? "";
}

/** On a phone, the first render takes as long as a request. So the two overlap, and the page's queries join these. */
export function askForHome(client: ApolloClient): void {
  void Promise.allSettled([
    client.query({ query: Home, variables: { weekEndsAt: endOfWeek() } }),
    client.query({ query: Me }),
  ]);
}

export function HomePage(): ReactElement {
  const weekEndsAt = endOfWeek();
  const result = useQuery(Home, { variables: { weekEndsAt } });
  if (result.error && !result.data) return <Unreachable result={result} />;
  return <Loaded result={result}>{(home) => <Content {...{ home, weekEndsAt }} />}</Loaded>;
}
