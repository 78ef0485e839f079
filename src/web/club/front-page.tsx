import { useQuery } from "@apollo/client/react";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { ToLogin } from "../app/to-login.tsx";
import { Front, type ClubFrontFragment, type FrontQuery } from "../generated/operations.ts";
import { LoginLinks } from "../schedule/login-links.tsx";
import { ScheduleList } from "../schedule/schedule-list.tsx";
import { ZONE_NOTE } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Prose } from "../ui/prose.tsx";
import "./club.css";

export function Rules({ rules }: ClubFrontFragment): ReactElement | null {
  return rules ? (
    <Section title="Rules" isCard>
      <Prose text={rules} isDescription />
    </Section>
  ) : null;
}

interface Props {
  front: FrontQuery;
  actions?: ReactNode;
  /** This goes above the club's own words. */
  notice?: ReactNode;
  children?: ReactNode;
}

export function ClubFront({ front: { about, schedule }, actions, notice, children }: Props): ReactElement {
  return (
    <div className="narrow">
      <Page title={about.name} portrait={about.logo && <img className="logo" src={about.logo.url} alt="" />}>
        {notice}
        {about.description && <Prose text={about.description} isDescription />}
        {actions && <div className="actions">{actions}</div>}
        {about.hasPublicSchedule && (
          <Section title="What is on" lead={ZONE_NOTE} actions={<Link to="/schedule">Add to your calendar</Link>}>
            <ScheduleList preview={schedule} />
          </Section>
        )}
        <Rules {...about} />
        {children}
      </Page>
    </div>
  );
}

/** A club that shows outsiders nothing sends them to the login. */
export function FrontPage(): ReactElement {
  return (
    <Loaded result={useQuery(Front)}>
      {(front) => {
        const { description, rules, logo, hasPublicSchedule } = front.about;
        return description || rules || logo || hasPublicSchedule ? (
          <ClubFront front={front} actions={<LoginLinks />} />
        ) : (
          <ToLogin />
        );
      }}
    </Loaded>
  );
}
