import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { PollsOfSession } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { PollRows } from "./poll-row.tsx";

export function SessionPolls({ sessionId, canCreate }: { sessionId: string; canCreate: boolean }): ReactElement | null {
  const result = useQuery(PollsOfSession, { variables: { id: sessionId } });
  if (!canCreate && !result.data?.session?.polls.length) return null;
  return (
    <Section
      title="Polls"
      actions={
        canCreate && (
          <Link className="button" to={`/polls/new?session=${sessionId}`}>
            Open a poll
          </Link>
        )
      }
    >
      <Loaded result={result}>
        {({ session }) =>
          session?.polls.length ? (
            <PollRows polls={session.polls} />
          ) : (
            <p className="empty">Ask the players which game or time suits them.</p>
          )
        }
      </Loaded>
    </Section>
  );
}
