import type { ReactElement } from "react";
import { Link, useLocation } from "react-router";
import { IfShown } from "../app/parts.tsx";
import { beginLogin } from "../client/token.ts";
import { useAbout } from "../client/use-about.ts";
import { useMutate } from "../client/use-mutate.ts";
import { SignUp } from "../generated/operations.ts";
import { RegionSelect } from "../quests/regions.tsx";
import { PasswordField } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { GuestPage } from "./guest-page.tsx";
import { AdmissionFields, keepInvitation, NameFields, newAccountIn, useInvitee } from "./new-account.tsx";
import { ProviderLinks } from "./provider-links.tsx";

export function SignUpPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const code = useLocation().hash.slice(1);
  const invited = useInvitee(code);
  const isClosed = useAbout()?.joinPolicy === "INVITATION" && invited === null;
  async function signUp(values: Values): Promise<void> {
    const input = { ...newAccountIn(values), password: values.text("password"), regionId: values.optional("regionId") };
    beginLogin((await mutate(SignUp, { input })).signUp);
  }
  return (
    <GuestPage title="Sign up">
      {code && invited === null && (
        <p className="notice error" role="alert">
          This invitation has been used, withdrawn or replaced, or it has expired.
        </p>
      )}
      {isClosed ? (
        <AdmissionFields invitation={null} />
      ) : (
        <>
          <ProviderLinks verb="Continue with" onLeave={() => keepInvitation(code)} />
          <Form submit="Create account" onSubmit={signUp}>
            <NameFields invited={invited} />
            <PasswordField name="password" label="Password" isNew />
            <IfShown part="QUESTS">
              <RegionSelect label="Home region" none="None for now" />
            </IfShown>
            <AdmissionFields invitation={invited === null ? null : code} />
          </Form>
        </>
      )}
      <p className="muted">
        Have an account? <Link to="/login">Log in</Link>.
      </p>
    </GuestPage>
  );
}
