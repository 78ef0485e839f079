import { useApolloClient } from "@apollo/client/react";
import { useState, type ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { CreateCalendarUrl, HasCalendarUrl } from "../generated/operations.ts";
import { NotificationSettings } from "../notifications/notification-settings.tsx";
import { Action, type Confirmation } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { Section } from "../ui/page.tsx";
import { TabbedPage } from "../ui/tabbed-page.tsx";
import { EmailForm, PasswordForm, ProfileForm } from "./account-forms.tsx";
import { DataSection } from "./data-section.tsx";
import { IdentitiesSection } from "./identities-section.tsx";
import { PrivacySection } from "./privacy-section.tsx";
import { TokensSection } from "./tokens-section.tsx";

function CalendarSection(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const client = useApolloClient();
  const [url, setUrl] = useState<string | null>(null);
  async function askIfReplacing(): Promise<Confirmation | null> {
    const { data } = await client.query({ query: HasCalendarUrl, fetchPolicy: "no-cache" });
    const consequence = "You have one already. Every calendar that subscribes to it stops getting your sessions.";
    return data?.hasCalendarUrl ? { question: "Replace your calendar address?", consequence } : null;
  }
  return (
    <Section
      title="Calendar"
      lead="Subscribe to your sessions in any calendar. The address is a secret, and a new one ends the old."
      isCard
    >
      {url ? (
        <Copyable label="Calendar address" text={url} />
      ) : (
        <div className="actions">
          <Action
            confirm={askIfReplacing}
            run={async () => setUrl((await mutate(CreateCalendarUrl, {})).createCalendarUrl)}
          >
            Make a calendar address
          </Action>
        </div>
      )}
    </Section>
  );
}

export function SettingsPage(): ReactElement {
  return (
    <div className="narrow">
      <TabbedPage
        title="Settings"
        path="/settings"
        tabs={[
          ["", "Profile", <ProfileForm />],
          ["notifications", "Notifications", <NotificationSettings />],
          ["privacy", "Privacy", <PrivacySection />],
          ["calendar", "Calendar", <CalendarSection />],
          [
            "account",
            "Account",
            <>
              <EmailForm />
              <PasswordForm />
              <IdentitiesSection />
            </>,
          ],
          ["tokens", "Logins", <TokensSection />],
          ["data", "Your data", <DataSection />],
        ]}
      />
    </div>
  );
}
