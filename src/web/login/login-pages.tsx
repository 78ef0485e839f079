import { useQuery } from "@apollo/client/react";
import { type ReactElement, type ReactNode, useState } from "react";
import { Link, Navigate, useLocation } from "react-router";
import { useIsLoggedIn } from "../app/viewer.tsx";
import { forgetDestination, isInvitation, waitingDestination } from "../client/destination.ts";
import { beginLogin } from "../client/token.ts";
import { useMutate } from "../client/use-mutate.ts";
import { About, LogIn, ResetPassword, SignUp } from "../generated/operations.ts";
import { RegionSelect, RegionStatistics } from "../quests/regions.tsx";
import { Field, PasswordField } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { VIEWER_ZONE } from "../ui/format.ts";
import { Page } from "../ui/page.tsx";

function WaitingInvitation(): ReactElement | null {
  const [isWaiting, setIsWaiting] = useState(() => isInvitation(waitingDestination()));
  function discard(): void {
    forgetDestination();
    setIsWaiting(false);
  }
  if (!isWaiting) return null;
  return (
    <p className="notice" role="status">
      An invitation is waiting. You will see it once you are logged in.
      <button className="button" onClick={discard}>
        Discard it
      </button>
    </p>
  );
}

function GuestPage({ title, children }: { title: string; children: ReactNode }): ReactElement {
  const hasSchedule = useQuery(About).data?.about.hasPublicSchedule;
  if (useIsLoggedIn()) return <Navigate to="/" replace />;
  return (
    <Page
      title={title}
      lead="Find a game, take a seat, and go on quests together."
      actions={
        hasSchedule && (
          <Link className="button" to="/schedule">
            See what is on
          </Link>
        )
      }
    >
      <WaitingInvitation />
      <div className="columns">
        <div className="card stack">{children}</div>
        <RegionStatistics />
      </div>
    </Page>
  );
}

export function LoginPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  async function logIn(values: Values): Promise<void> {
    beginLogin((await mutate(LogIn, { login: values.text("login"), password: values.text("password") })).logIn);
  }
  return (
    <GuestPage title="Log in">
      <Form submit="Log in" onSubmit={logIn}>
        <Field name="login" label="Username or e-mail" required autoComplete="username" autoCapitalize="none" />
        <PasswordField name="password" label="Password" />
      </Form>
      <p className="muted">
        New here? <Link to="/signup">Sign up</Link>. Forgot your password? <Link to="/reset">Reset it</Link>.
      </p>
    </GuestPage>
  );
}

export function SignUpPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const needsCode = useQuery(About).data?.about.signUpNeedsCode;
  async function signUp(values: Values): Promise<void> {
    const input = {
      name: values.text("name"),
      username: values.text("username"),
      email: values.text("email"),
      password: values.text("password"),
      regionId: values.optional("regionId"),
      code: values.optional("code"),
      timeZone: VIEWER_ZONE,
    };
    beginLogin((await mutate(SignUp, { input })).signUp);
  }
  return (
    <GuestPage title="Sign up">
      <Form submit="Create account" onSubmit={signUp}>
        <Field name="name" label="Name" required autoComplete="name" />
        <Field name="username" label="Username" required autoComplete="username" autoCapitalize="none" />
        <Field
          name="email"
          label="E-mail"
          required
          inputMode="email"
          autoComplete="email"
          autoCapitalize="none"
          hint="Only you and the admins see it."
        />
        <PasswordField name="password" label="Password" isNew />
        <RegionSelect label="Home region" none="None for now" />
        {needsCode && <Field name="code" label="Sign-up code" required hint="Whoever runs this community has it." />}
      </Form>
      <p className="muted">
        Have an account? <Link to="/login">Log in</Link>.
      </p>
    </GuestPage>
  );
}

/** The code comes after the `#`, which a browser never sends, so it reaches no log. */
export function ResetPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const linkCode = useLocation().hash.slice(1);
  async function reset(values: Values): Promise<void> {
    const code = values.text("code").replace(/^.*#/, "").trim();
    beginLogin((await mutate(ResetPassword, { code, password: values.text("password") })).resetPassword);
  }
  return (
    <Page
      title="Reset your password"
      lead={
        <>
          An admin can give you a link or a code. <Link to="/contact">Ask for one</Link>.
        </>
      }
    >
      <WaitingInvitation />
      <div className="card narrow">
        <Form submit="Set password" onSubmit={reset}>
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
