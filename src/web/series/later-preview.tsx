import { skipToken, useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import * as api from "../generated/operations.ts";
import { savedSession, typedStart } from "../sessions/session-values.ts";
import { Checkbox } from "../ui/fields.tsx";
import { useTyped } from "../ui/form.tsx";
import { count } from "../ui/format.ts";
import type { Saved } from "../ui/use-drafts.ts";
import { DatePreview } from "./date-preview.tsx";

const COPIED_FIELDS = {
  gameId: "the game",
  title: "the title",
  capacity: "the seats",
  durationMinutes: "the length",
  guestsPerPlayer: "the guests per player",
  location: "the place",
  description: "the description",
};

interface Props {
  session: api.FullSessionFragment;
  series: api.SeriesStandingFragment;
}

/** Names what the form would overwrite in the later dates, which includes values that the user has not touched. */
function Overwrites({ later }: { later: Saved[] }): ReactElement {
  const typed = useTyped();
  const changes = Object.entries(COPIED_FIELDS).flatMap(([name, words]) => {
    const differing = later.filter((date) => date[name] !== typed[name]?.trim()).length;
    return differing > 0 ? [`${words} of ${count(differing, "later date")}`] : [];
  });
  const isPrivate = typed.visibility !== undefined;
  const turned = later.filter(({ visibility }) => visibility !== isPrivate).length;
  return (
    <p>
      The later dates get all the values shown here.
      {changes.length > 0 && ` That changes ${new Intl.ListFormat("en-GB").format(changes)}.`}
      {turned > 0 && <strong>{` It makes ${count(turned, "later date")} ${isPrivate ? "private" : "public"}.`}</strong>}
    </p>
  );
}

function Preview({ session, series }: Props): ReactElement {
  const typed = useTyped();
  const { id } = session;
  const zone = series.timeZone;
  const saved = savedSession(session, zone);
  const isMoved = typed.startsAt !== saved.startsAt || typed.time !== saved.time;
  const startsAt = isMoved ? typedStart(typed) : session.startsAt;

  const dates = useQuery(api.LaterDates, {
    variables: { id: series.id, from: session.startsAt },
    fetchPolicy: "no-cache",
  });
  const later = dates.data?.series?.sessions.nodes.filter((date) => date.id !== id && date.viewerCanManage);
  const { data, error } = useQuery(
    api.PreviewReschedule,
    series.repeat && startsAt ? { variables: { id, startsAt }, fetchPolicy: "no-cache" } : skipToken,
  );
  const starts = data?.previewReschedule;
  const present = later && [session, ...later].map((date) => date.startsAt);
  // The two lists can be paired only if they hold the same dates.
  const were = starts?.length === present?.length ? present : undefined;
  const mayMoveOthers = error !== undefined || starts?.some((start, index) => start !== were?.[index]);
  const keepsTimes = !isMoved && typed.keepTimes !== undefined;

  return (
    <>
      <Overwrites later={later?.map((date) => savedSession(date, zone)) ?? []} />
      {!series.repeat && isMoved && <p>This series has no rule, so each later date moves as far as this one does.</p>}
      {!isMoved && (mayMoveOthers || keepsTimes) && (
        <Checkbox name="keepTimes" label="Leave their dates and times as they are" />
      )}
      {series.repeat && startsAt && (
        <DatePreview
          zone={zone}
          {...(keepsTimes ? { starts: present, error: dates.error } : { starts, error, were })}
        />
      )}
    </>
  );
}

/** Shows in the edit form what "also the later sessions" would do, once it is ticked. */
export function LaterPreview(props: Props): ReactElement | null {
  return useTyped().andLater ? <Preview {...props} /> : null;
}
