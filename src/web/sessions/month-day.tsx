import type { ReactElement } from "react";
import { Link } from "react-router";
import type { SessionEntryFragment } from "../generated/operations.ts";
import { useLinkWithFilters } from "../ui/filters.tsx";
import { formatClock, joinWithDots } from "../ui/format.ts";
import { dayKey, daysLater, placeInWeek } from "./month.ts";
import { partIn } from "./part-in.ts";

function hoursOn(day: Date, { startsAt, endsAt }: SessionEntryFragment): string {
  if (new Date(startsAt) >= day) return formatClock(startsAt);
  return new Date(endsAt) < daysLater(day, 1) ? `Until ${formatClock(endsAt)}` : "All day";
}

function Entry({ day, session }: { day: Date; session: SessionEntryFragment }): ReactElement {
  const { id, displayName, isCancelled } = session;
  const part = partIn(session);
  const [tone, note] = isCancelled ? ["off", "Cancelled"] : [part && "mine", part];
  return (
    <Link className={`month-entry ${tone ?? ""}`} to={`/sessions/${id}`}>
      <small>{joinWithDots(hoursOn(day, session), note)}</small> <span>{displayName}</span>
    </Link>
  );
}

/** Shows those of the sessions that are under way at some time of the day. */
export function MonthDay({ day, sessions }: { day: Date; sessions: SessionEntryFragment[] }): ReactElement {
  const linkWith = useLinkWithFilters();
  const next = daysLater(day, 1);
  const onDay = sessions.filter(({ startsAt, endsAt }) => new Date(startsAt) < next && new Date(endsAt) > day);
  return (
    <li className={onDay.length === 0 ? "free" : undefined} style={{ gridColumn: placeInWeek(day) + 1 }}>
      <Link
        className="month-date"
        to={linkWith({ view: null, month: null, date: dayKey(day) })}
        aria-current={dayKey(day) === dayKey(new Date()) && "date"}
        title={day.toLocaleDateString(undefined, { dateStyle: "full" })}
      >
        <small>{day.toLocaleDateString(undefined, { weekday: "short" })}</small> {day.getDate()}
      </Link>
      <div>
        {onDay.map((session) => (
          <Entry key={session.id} day={day} session={session} />
        ))}
      </div>
    </li>
  );
}
