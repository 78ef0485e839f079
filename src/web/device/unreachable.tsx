import type { ReactElement } from "react";
import { formatDayAndTime, formatDayHeading, formatHours } from "../ui/format.ts";
import { Loaded, type Result } from "../ui/loaded.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Rows } from "../ui/paged-list.tsx";
import { Prose } from "../ui/prose.tsx";
import { readLastSeen } from "./last-seen.ts";

export function LastSeenSessions(): ReactElement | null {
  const seen = readLastSeen();
  if (!seen) return null;
  const { seenAt, sessions } = seen;
  const edges = sessions
    .filter(({ endsAt }) => Date.parse(endsAt) > Date.now())
    .map((node, index) => ({ node, cursor: String(index) }));
  return (
    <Section
      title="Your coming sessions"
      lead={`As last seen on ${formatDayAndTime(seenAt)}. They may have changed since.`}
    >
      {edges.length === 0 && <p className="empty">Nothing was planned.</p>}
      <Rows edges={edges} headingOf={({ startsAt }) => formatDayHeading(startsAt)}>
        {({ displayName, startsAt, endsAt, location, isCancelled, viewerWaitlistPosition, viewerReply }) => (
          <div className="body">
            <p className="chips when">
              {formatHours(startsAt, endsAt)}
              {isCancelled && <span className="badge bad">Cancelled</span>}
              {viewerWaitlistPosition && <span className="badge gold">No. {viewerWaitlistPosition} in line</span>}
              {viewerReply === "MAYBE" && <span className="badge gold">Maybe</span>}
            </p>
            <p className="title">{displayName}</p>
            {location && <Prose text={location} />}
          </div>
        )}
      </Rows>
    </Section>
  );
}

/** Stands in for a page while the server gives no answer. */
export function Unreachable({ result }: { result: Result<unknown> }): ReactElement {
  return (
    <Page title="No connection">
      <Loaded result={result}>{() => null}</Loaded>
      <LastSeenSessions />
    </Page>
  );
}
