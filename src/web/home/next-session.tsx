import { MapPin } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import type { HomeQuery } from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { Badges, patternOf, SeatLine, wordTables } from "../sessions/session-row.tsx";
import { formatDayHeading, formatHours } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { Prose } from "../ui/prose.tsx";

export function NextSession({ session }: { session: HomeQuery["next"]["edges"][number]["node"] }): ReactElement {
  const { id, displayName, startsAt, endsAt, location, picture } = session;
  return (
    <Section title="Your next session">
      <ul className="list next-session">
        <li>
          <Cover id={patternOf(session)} picture={picture && { url: picture.medium }} shape="banner" />
          <div>
            <p className="when">
              {formatDayHeading(startsAt)}, {formatHours(startsAt, endsAt)}
            </p>
            <div className="chips">
              <Link className="title covers-row" to={`/sessions/${id}`}>
                {displayName}
              </Link>
              <Badges session={session} />
            </div>
            {location && (
              <div className="where">
                <MapPin />
                <Prose text={location} />
              </div>
            )}
            {session.tables.length > 0 && <p className="one-line">{wordTables(session)}</p>}
            <SeatLine session={session} />
          </div>
        </li>
      </ul>
    </Section>
  );
}
