import { useApolloClient } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { setToken } from "../client/token.ts";
import { useMutate } from "../client/use-mutate.ts";
import { CreateCalendarUrl, DeleteAccount, MyData } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { PasswordField } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { Page, Section } from "../ui/page.tsx";
import { saveFile } from "../ui/save-file.ts";
import { EmailForm, PasswordForm, ProfileForm } from "./account-forms.tsx";
import { TokensSection } from "./tokens-section.tsx";

function CalendarSection(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const [url, setUrl] = useState<string | null>(null);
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
          <Action run={async () => setUrl((await mutate(CreateCalendarUrl, {})).createCalendarUrl)}>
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
              onSubmit={(values) =>
                mutate(DeleteAccount, { password: values.text("password") }).then(() => setToken(null))
              }
            >
              <p>Your seats are freed, your coming sessions pass to other players, and your score is gone.</p>
              <PasswordField name="password" label="Password" />
            </Form>
          )}
        </DialogButton>
      </div>
    </Section>
  );
}

export function SettingsPage(): ReactElement {
  return (
    <Page title="Settings">
      <div className="columns">
        <div className="stack">
          <ProfileForm />
          <CalendarSection />
          <DataSection />
        </div>
        <div className="stack">
          <EmailForm />
          <PasswordForm />
        </div>
      </div>
      <TokensSection />
    </Page>
  );
}
