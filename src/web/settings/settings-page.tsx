import { useApolloClient } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { endLogin } from "../client/token.ts";
import { useMutate } from "../client/use-mutate.ts";
import { CreateCalendarUrl, DeleteAccount, HasCalendarUrl, MyData } from "../generated/operations.ts";
import { NotificationSettings } from "../notifications/notification-settings.tsx";
import { Action, type Confirmation } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Form } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import { saveFile } from "../ui/save-file.ts";
import { TabbedPage } from "../ui/tabbed-page.tsx";
import { EmailForm, PasswordForm, ProfileForm } from "./account-forms.tsx";
import { ConfirmField } from "./confirm-field.tsx";
import { IdentitiesSection } from "./identities-section.tsx";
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

function DataSection(): ReactElement {
  const client = useApolloClient();
  const mutate = useMutate({ refreshes: false });
  async function download(): Promise<void> {
    const { data } = await client.query({ query: MyData, fetchPolicy: "no-cache" });
    saveFile("my-guildhall-data.json", new Blob([data?.myData ?? ""], { type: "application/json" }));
  }
  return (
    <Section title="Your data" lead="Take a copy of all that is stored about you, or leave for good." isCard>
      <div className="actions">
        <Action run={download}>Download my data</Action>
        <DialogButton label="Delete my account" title="Delete your account?">
          {(close) => (
            <Form
              submit="Delete for good"
              tone="danger"
              onCancel={close}
              onSubmit={(values) => mutate(DeleteAccount, { password: values.text("password") }).then(endLogin)}
            >
              <ul className="bullets">
                <li>
                  Your profile, picture, points, notifications, votes, shelf, ratings, imported plays, logins, linked
                  accounts and calendar address are deleted.
                </li>
                <li>
                  Your seats are freed. Your coming sessions pass to a co-host or a seated player, or are deleted if
                  there is none.
                </li>
                <li>
                  The unfinished quests that you posted are deleted, and the one that you hold returns to the board.
                </li>
                <li>Your mazes and worlds are deleted, and so are the matches that you played alone.</li>
                <li>
                  Games and covers that you added, finished quests, past sessions, comments, polls, plays and shared
                  matches stay, without your name.
                </li>
              </ul>
              <ConfirmField />
            </Form>
          )}
        </DialogButton>
      </div>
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
