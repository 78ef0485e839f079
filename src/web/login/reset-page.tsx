import { useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { Link, useLocation } from "react-router";
import { beginLogin } from "../client/token.ts";
import { useMutate } from "../client/use-mutate.ts";
import { About, RequestPasswordReset, ResetPassword } from "../generated/operations.ts";
import { Field, PasswordField } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Page } from "../ui/page.tsx";
import { WaitingInvitation } from "./guest-page.tsx";

function RequestForm(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const [isSent, setIsSent] = useState(false);
  return (
    <div className="card narrow">
      <Form
        submit="Send me a link"
        onSubmit={(values) => mutate(RequestPasswordReset, { login: values.text("login") }).then(() => setIsSent(true))}
      >
        <Field name="login" label="Username or e-mail" required autoComplete="username" autoCapitalize="none" />
        {isSent && <p role="status">If that account exists, a link is on its way. It works for an hour.</p>}
      </Form>
    </div>
  );
}

/** The code comes after the `#`, which a browser never sends, so it reaches no log. */
export function ResetPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const sendsEmail = useQuery(About).data?.about.sendsEmail;
  const linkCode = useLocation().hash.slice(1);
  async function reset(values: Values): Promise<void> {
    const code = values.text("code").replace(/^.*#/, "").trim();
    beginLogin((await mutate(ResetPassword, { code, password: values.text("password") })).resetPassword);
  }
  const askAdmin = (
    <>
      An admin can {sendsEmail && "also "}give you a link or a code. <Link to="/contact">Ask for one</Link>.
    </>
  );
  return (
    <Page
      title="Reset your password"
      lead={sendsEmail && linkCode ? <Link to="/reset">Ask for a new link</Link> : askAdmin}
    >
      <WaitingInvitation />
      {sendsEmail && !linkCode && <RequestForm />}
      <div className="card narrow">
        <Form submit="Set password" tone={sendsEmail && !linkCode ? "plain" : "primary"} onSubmit={reset}>
          <Field
            key={linkCode}
            name="code"
            label="Link or code"
            required
            defaultValue={linkCode}
            autoComplete="one-time-code"
          />
          <PasswordField name="password" label="New password" isNew />
        </Form>
      </div>
    </Page>
  );
}
