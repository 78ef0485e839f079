import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import type { SessionDetailsFragment } from "../generated/operations.ts";
import { formatSpan } from "../ui/format.ts";
import { Facts, Page } from "../ui/page.tsx";
import { Badges, Seats } from "./session-row.tsx";

interface Props {
  session: SessionDetailsFragment;
  actions: ReactNode;
  children?: ReactNode;
}

/** Shows the top of a session's page, which is all that an invitation reveals. */
export function SessionSummary({ session, actions, children }: Props): ReactElement {
  const { displayName, game, startsAt, endsAt, location, owner, seriesId, description } = session;
  return (
    <Page
      title={displayName}
      actions={actions}
      lead={
        <span className="chips">
          {formatSpan(startsAt, endsAt)} <Badges session={session} />
        </span>
      }
    >
      <Facts
        facts={{
          Game: <Link to={`/games/${game.id}`}>{game.name}</Link>,
          Capacity: <Seats session={session} />,
          Place: location,
          Owner: owner && <Link to={`/players/${owner.id}`}>{owner.name}</Link>,
          Series: seriesId && <Link to={`/sessions?series=${seriesId}`}>All its dates</Link>,
        }}
      />
      {description && <p className="prose">{description}</p>}
      {children}
    </Page>
  );
}
