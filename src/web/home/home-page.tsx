import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { Sessions } from "../generated/operations.ts";
import { VerifyNotice } from "../mail/verify-notice.tsx";
import { PlaysToConfirm } from "../plays/play-row.tsx";
import { OpenPolls } from "../polls/open-polls.tsx";
import { CurrentQuestSection } from "../quests/current-quest.tsx";
import { OWN_SESSIONS, SessionList, SessionRow } from "../sessions/session-row.tsx";
import { count } from "../ui/format.ts";
import { Facts, Page, Section } from "../ui/page.tsx";

const COMING = { ...OWN_SESSIONS, hasEnded: false };

function Waiting(): ReactElement | null {
  const edges = useQuery(Sessions, { variables: { filter: { ...COMING, viewerIsWaiting: true } } }).data?.sessions
    .edges;
  if (!edges?.length) return null;
  return (
    <Section title="Waiting for a seat">
      <ul className="list">
        {edges.map(({ node }) => (
          <li key={node.id}>
            <SessionRow session={node} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function HomePage(): ReactElement {
  const { name, username, email, rank, score, region } = useViewer();
  return (
    <Page
      title={`Welcome, ${name}`}
      actions={
        <Link className="button primary" to="/sessions/new">
          Create a session
        </Link>
      }
    >
      <VerifyNotice />
      <Facts
        facts={{
          Username: username,
          "E-mail": email,
          Rank: `${rank} · ${count(score, "point")}`,
          Region: region?.name,
        }}
      />
      <CurrentQuestSection
        empty={
          <>
            You hold no quest. <Link to="/quests">Pick one from the board</Link>
          </>
        }
      />
      <PlaysToConfirm />
      <OpenPolls />
      <Section title="Your sessions">
        <SessionList
          filter={{ ...COMING, viewerIsWaiting: false }}
          empty={
            <>
              Nothing is planned. <Link to="/sessions">Find a session</Link>
            </>
          }
        />
      </Section>
      <Waiting />
    </Page>
  );
}
