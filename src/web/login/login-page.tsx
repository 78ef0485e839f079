import type { ReactElement } from "react";
import { Link } from "react-router";
import { beginLogin } from "../client/token.ts";
import { useMutate } from "../client/use-mutate.ts";
import { LogIn } from "../generated/operations.ts";
import { Field, PasswordField } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { GuestPage } from "./guest-page.tsx";
import { ProviderLinks } from "./provider-links.tsx";

export function LoginFields(): ReactElement {
  return (
    <>
      <Field name="login" label="Username or e-mail" required autoComplete="username" autoCapitalize="none" />
      <PasswordField name="password" label="Password" />
    </>
  );
}

export function LoginPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  async function logIn(values: Values): Promise<void> {
    beginLogin((await mutate(LogIn, { login: values.text("login"), password: values.text("password") })).logIn);
  }
  return (
    <GuestPage title="Log in">
      <ProviderLinks verb="Continue with" />
      <Form submit="Log in" onSubmit={logIn}>
        <LoginFields />
      </Form>
      <p className="muted">
        New here? <Link to="/signup">Sign up</Link>. Forgot your password? <Link to="/reset">Reset it</Link>.
      </p>
    </GuestPage>
  );
}
