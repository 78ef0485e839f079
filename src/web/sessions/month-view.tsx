import { useQuery } from "@apollo/client/react";
import { range, uniqBy } from "es-toolkit";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { type SessionFilter, SessionsOfMonth, type SessionsOfMonthQuery } from "../generated/operations.ts";
import { useLinkWithFilters } from "../ui/filters.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { MonthDay } from "./month-day.tsx";
import "./month.css";
import { daysLater, daysOfMonth, monthKey, monthsLater, placeInWeek } from "./month.ts";
import { partIn } from "./part-in.ts";

const EVERY_PAGE = { pick: ({ sessions }: SessionsOfMonthQuery) => sessions, loadsAll: true };

function MonthLinks({ first }: { first: Date }): ReactElement {
  const linkWith = useLinkWithFilters();
  return (
    <div className="actions" data-repeats>
      <Link className="button" to={linkWith({ month: monthKey(monthsLater(first, -1)) })}>
        Previous
      </Link>
      <Link className="button" to={linkWith({ month: null })}>
        This month
      </Link>
      <Link className="button" to={linkWith({ month: monthKey(monthsLater(first, 1)) })}>
        Next
      </Link>
    </div>
  );
}

/** Shows every session of the month that begins at `first`. Those who were coming to a cancelled one still see it. */
export function MonthView({ first, filter }: { first: Date; filter: SessionFilter }): ReactElement {
  const span = { from: first.toISOString(), to: monthsLater(first, 1).toISOString(), overlapping: true };
  const result = useQuery(SessionsOfMonth, {
    variables: { filter: { ...filter, ...span, includeCancelled: true } },
    context: EVERY_PAGE,
  });
  const weekdays = range(7).map((days) => daysLater(first, days - placeInWeek(first)));
  return (
    <Section
      title={first.toLocaleDateString(undefined, { month: "long", year: "numeric" })}
      actions={<MonthLinks first={first} />}
    >
      <Loaded result={result}>
        {({ sessions: { edges } }) => {
          const sessions = uniqBy(edges, ({ node }) => node.id)
            .map(({ node }) => node)
            .filter((session) => !session.isCancelled || filter.includeCancelled === true || partIn(session) !== null);
          return (
            <>
              {sessions.length === 0 && <p className="empty">No session matches in this month.</p>}
              <div className="month">
                <div className="weekdays" aria-hidden="true">
                  {weekdays.map((day) => (
                    <span key={day.getDay()}>{day.toLocaleDateString(undefined, { weekday: "short" })}</span>
                  ))}
                </div>
                <ol>
                  {daysOfMonth(first).map((day) => (
                    <MonthDay key={day.getDate()} day={day} sessions={sessions} />
                  ))}
                </ol>
              </div>
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
