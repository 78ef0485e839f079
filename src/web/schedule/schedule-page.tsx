import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Navigate } from "react-router";
import { ToLogin } from "../app/to-login.tsx";
import { useIsLoggedIn } from "../app/viewer.tsx";
import { About } from "../generated/operations.ts";
import { Copyable } from "../ui/copyable.tsx";
import { ZONE_NOTE } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Page, Section } from "../ui/page.tsx";
import { LoginLinks } from "./login-links.tsx";
import { ScheduleList } from "./schedule-list.tsx";

const FEED = "/calendar.ics";

/** Shows the coming public sessions, where the club publishes them. */
export function SchedulePage(): ReactElement {
  const isLoggedIn = useIsLoggedIn();
  return (
    <Loaded result={useQuery(About)}>
      {({ about }) => {
        if (!about.hasPublicSchedule) return isLoggedIn ? <Navigate to="/sessions" replace /> : <ToLogin />;
        return (
          <Page title={`What is on at ${about.name}`} lead={ZONE_NOTE} actions={!isLoggedIn && <LoginLinks />}>
            <ScheduleList />
            <Section
              title="In your calendar"
              lead={
                <>
                  Subscribe to this address in a calendar app, or <a href={FEED}>download the dates</a>.
                </>
              }
            >
              <Copyable label="Calendar address" text={location.origin + FEED} />
            </Section>
          </Page>
        );
      }}
    </Loaded>
  );
}
