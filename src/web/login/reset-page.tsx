import { skipToken, useQuery } from "@apollo/client/react";
import { type ReactElement, useContext, useEffect, useState } from "react";
import { Link, useLocation } from "react-router";
import { beginLogin } from "../client/token.ts";
import { useAbout } from "../client/use-about.ts";
import { useMutate } from "../client/use-mutate.ts";
import { PendingReset, type PendingResetQuery, RequestPasswordReset, ResetPassword } from "../generated/operations.ts";
import { Field, PasswordField, Select } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form, FormContext, useTyped } from "../ui/form.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { WaitingInvitation } from "./guest-page.tsx";

const CODE_LENGTH = 24;
const UNLINK = "unlink";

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
        {isSent && (
          <p role="status">If that account has confirmed its address, a link is on its way. It works for an hour.</p>
        )}
      </Form>
    </div>
  );
}

function codeIn(text: string): string {
  return text.replace(/^.*#/, "").trim();
}

function Consequences({
  username,
  identities,
  tokenNames,
  hasCalendarUrl,
}: NonNullable<PendingResetQuery["pendingReset"]>): ReactElement {
  const providers = useAbout()?.signInProviders;
  return (
    <>
      <p>
        A new password for <strong>{username}</strong> ends:
      </p>
      <ul className="bullets">
        <li>Every login, in all your browsers.</li>
        {hasCalendarUrl && <li>Your calendar address. Make a new one in your settings.</li>}
        {tokenNames.length > 0 && <li>The tokens of your bots: {tokenNames.join(", ")}.</li>}
      </ul>
      {identities.map(({ id, provider, label }) => (
        <Select
          key={id}
          name="identity"
          label={`${label} at ${providers?.find(({ key }) => key === provider)?.label ?? "a former provider"}`}
          hint="This account can log in as you. Keep it only if it is yours."
          required
          options={[
            ["", "Choose"],
            [id, "Keep it linked"],
            [UNLINK, "Unlink it"],
          ]}
        />
      ))}
    </>
  );
}

/** Shows what the typed code would end. The form cannot be sent before that is known. */
function ResetChoices(): ReactElement | null {
  const code = codeIn(useTyped().code ?? "");
  const { recheck } = useContext(FormContext);
  const options = code.length === CODE_LENGTH ? ({ variables: { code }, fetchPolicy: "no-cache" } as const) : skipToken;
  const result = useQuery(PendingReset, options);
  const data = options === skipToken ? { pendingReset: null } : result.data;
  useEffect(recheck, [data === undefined]);
  return (
    <>
      <input type="hidden" required value={data ? "known" : ""} />
      <Loaded result={{ ...result, data }}>
        {({ pendingReset }) => pendingReset && <Consequences {...pendingReset} />}
      </Loaded>
    </>
  );
}

/** The code comes after the `#`, which a browser never sends, so it reaches no log. */
export function ResetPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const sendsEmail = useAbout()?.sendsEmail;
  const linkCode = useLocation().hash.slice(1);
  async function reset(values: Values): Promise<void> {
    const [code, password] = [codeIn(values.text("code")), values.text("password")];
    const keepIdentityIds = values.list("identity").filter((choice) => choice !== UNLINK);
    beginLogin((await mutate(ResetPassword, { code, password, keepIdentityIds })).resetPassword);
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
          <ResetChoices />
        </Form>
      </div>
    </Page>
  );
}
