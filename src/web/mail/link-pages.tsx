import { useState, type ReactElement } from "react";
import { Link, useLocation } from "react-router";
import { ToLogin } from "../app/to-login.tsx";
import { useIsLoggedIn } from "../app/viewer.tsx";
import { fetchRoute } from "../client/fetch-route.ts";
import { useMutate } from "../client/use-mutate.ts";
import { VerifyEmail } from "../generated/operations.ts";
import { Form } from "../ui/form.tsx";
import { Page } from "../ui/page.tsx";

interface Props {
  title: string;
  question: string;
  submit: string;
  done: string;
  run: () => Promise<unknown>;
}

/** A link in a mail acts only on a click, since mail scanners open links too. */
function MailLinkPage({ title, question, submit, done, run }: Props): ReactElement {
  const [isDone, setIsDone] = useState(false);
  return (
    <Page title={title}>
      <div className="card narrow stack">
        {isDone ? (
          <p role="status">{done}</p>
        ) : (
          <Form submit={submit} onSubmit={() => run().then(() => setIsDone(true))}>
            <p>{question}</p>
          </Form>
        )}
        <p className="muted">
          Choose what you get by e-mail in <Link to="/settings/notifications">your settings</Link>.
        </p>
      </div>
    </Page>
  );
}

/** The address is confirmed only with the login of its own account. */
export function VerifyPage(): ReactElement {
  const mutate = useMutate();
  const code = useLocation().hash.slice(1);
  if (!useIsLoggedIn()) return <ToLogin />;
  return (
    <MailLinkPage
      key={code}
      title="Confirm your address"
      question="Once it is confirmed, you hear of seats, changes and reminders by e-mail."
      submit="Confirm"
      done="The address is confirmed."
      run={() => mutate(VerifyEmail, { code })}
    />
  );
}

export function UnsubscribePage(): ReactElement {
  const { pathname, search } = useLocation();
  const isOnlyAnnouncements = new URLSearchParams(search).get("only") === "announcements";
  return (
    <MailLinkPage
      title={isOnlyAnnouncements ? "Stop announcements by e-mail" : "Stop the e-mails"}
      question={
        isOnlyAnnouncements
          ? "Announcements stay on the site. News of your seats still comes by e-mail."
          : "Your notifications stay on the site, and none is sent by e-mail any more."
      }
      submit="Unsubscribe"
      done="You are unsubscribed."
      run={() => fetchRoute(pathname + search, { method: "POST" })}
    />
  );
}
