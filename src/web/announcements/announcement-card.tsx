import type { ReactElement } from "react";
import { Link } from "react-router";
import type { AnnouncementCardFragment, AnnouncementPageFragment } from "../generated/operations.ts";
import { formatInstant, joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { Rows } from "../ui/paged-list.tsx";
import { Prose } from "../ui/prose.tsx";

interface Props {
  announcement: AnnouncementCardFragment;
}

export function Byline({ announcement: { author, createdAt, session, series } }: Props): ReactElement {
  return (
    <p className="muted">
      {joinWithDots(author?.name ?? "A former member", formatInstant(createdAt))}
      {(session ?? series) && " · "}
      {session && <Link to={`/sessions/${session.id}`}>{session.displayName}</Link>}
      {series && <Link to={`/series/${series.id}`}>To its series</Link>}
    </p>
  );
}

export function AnnouncementCard({ announcement }: Props): ReactElement {
  const { id, title, text, pinnedUntil } = announcement;
  return (
    <article className="body stack">
      <div>
        <p className="chips">
          <Link className="title" to={`/announcements/${id}`}>
            {title}
          </Link>
          {pinnedUntil && Date.parse(pinnedUntil) > Date.now() && <span className="badge gold">Pinned</span>}
        </p>
        <Byline announcement={announcement} />
      </div>
      <Prose text={text} isDescription />
    </article>
  );
}

/** Shows the latest of a session's or a series' announcements, and takes no room if there are none. */
export function AnnouncementsSection({
  page,
  all,
}: {
  page: AnnouncementPageFragment;
  all: string;
}): ReactElement | null {
  if (page.edges.length === 0) return null;
  return (
    <Section
      title="Announcements"
      actions={page.pageInfo.hasNextPage && <Link to={`/announcements?${all}`}>Earlier ones</Link>}
    >
      <Rows edges={page.edges}>{(announcement) => <AnnouncementCard announcement={announcement} />}</Rows>
    </Section>
  );
}
