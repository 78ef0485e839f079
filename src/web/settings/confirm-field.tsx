import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { rememberDestination } from "../client/destination.ts";
import { OwnAccount } from "../generated/operations.ts";
import { ProviderLinks } from "../login/provider-links.tsx";
import { PasswordField } from "../ui/fields.tsx";

/** Asks for the password. An account that has none is offered a fresh login instead. */
export function ConfirmField({
  name = "password",
  label = "Password",
}: {
  name?: string;
  label?: string;
}): ReactElement {
  const account = useQuery(OwnAccount).data?.account;
  if (account?.hasPassword !== false) return <PasswordField name={name} label={label} />;
  return (
    <>
      <p className="muted">This works for ten minutes after you sign in.</p>
      <ProviderLinks
        verb="Sign in again with"
        filter={(key) => account.identities.some(({ provider }) => provider === key)}
        onLeave={() => rememberDestination(location.pathname)}
      />
    </>
  );
}
