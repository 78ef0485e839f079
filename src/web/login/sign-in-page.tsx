import { skipToken, useQuery } from "@apollo/client/react";
import { useEffect, useRef, useState, type ReactElement } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { useIsLoggedIn } from "../app/viewer.tsx";
import { createApolloClient } from "../client/create-client.ts";
import { rememberDestination } from "../client/destination.ts";
import { failureOf } from "../client/failure.ts";
import { isOwnTicket } from "../client/own-ticket.ts";
import { beginLogin } from "../client/token.ts";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { ConfirmField } from "../settings/confirm-field.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Loaded, Loading } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { LoginFields } from "./login-page.tsx";
import {
  AdmissionFields,
  forgetInvitation,
  keptInvitation,
  NameFields,
  newAccountIn,
  useInvitee,
} from "./new-account.tsx";
import { ProviderLinks } from "./provider-links.tsx";

const EXPIRED = "That sign-in took too long, is used up, or began in another browser.";
const FAILURES: Partial<Record<string, string>> = {
  "error=declined": "You declined, so nothing has changed.",
  "error=failed": "The provider could not sign you in. If that goes on, tell an admin.",
};

interface Props {
  ticket: string;
  pending: NonNullable<api.PendingSignInQuery["pendingSignIn"]>;
}

function Failed({ children }: { children: string }): ReactElement {
  return (
    <Page title="Not signed in">
      <p className="notice error" role="alert">
        {children}
      </p>
      <ProviderLinks verb="Try again with" />
      <p>
        {useIsLoggedIn() ? <Link to="/settings/account">Back to your settings</Link> : <Link to="/login">Log in</Link>}
      </p>
    </Page>
  );
}

function LogInAtOnce({ ticket }: Props): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const [problem, setProblem] = useState<string>();
  const hasBegun = useRef(false);
  useEffect(() => {
    if (hasBegun.current) return;
    hasBegun.current = true;
    mutate(api.FinishSignIn, { input: { ticket } }).then(
      ({ finishSignIn }) => beginLogin(finishSignIn),
      (error: unknown) => setProblem(failureOf(error).message),
    );
  });
  return problem ? <Failed>{problem}</Failed> : <Loading />;
}

/** This is one step on one page, so that no wish to link is left behind for the next person who logs in here. */
function LogInAndLink({
  ticket,
  pending: { label, providerLabel },
  onCancel,
}: Props & { onCancel: () => void }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  async function logInAndLink(values: Values): Promise<void> {
    const { logIn } = await mutate(api.LogIn, { login: values.text("login"), password: values.text("password") });
    await createApolloClient(logIn.token).mutate({ mutation: api.LinkIdentity, variables: { ticket } });
    rememberDestination("/settings/account");
    beginLogin(logIn);
  }
  return (
    <Page title={`Link ${providerLabel}`}>
      <div className="card narrow">
        <Form submit={`Log in and link ${providerLabel}`} onSubmit={logInAndLink} onCancel={onCancel}>
          <p>
            <strong>{label}</strong> at {providerLabel} will be able to log in here as you. If that account is not
            yours, <Link to="/login">log in without it</Link>.
          </p>
          <LoginFields />
        </Form>
      </div>
    </Page>
  );
}

function FirstVisit({ ticket, pending }: Props): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const [code] = useState(keptInvitation);
  const invited = useInvitee(code);
  const [hasAccount, setHasAccount] = useState(false);
  if (hasAccount) return <LogInAndLink ticket={ticket} pending={pending} onCancel={() => setHasAccount(false)} />;
  async function signUp(values: Values): Promise<void> {
    const { finishSignIn } = await mutate(api.FinishSignIn, { input: { ...newAccountIn(values), ticket } });
    forgetInvitation();
    beginLogin(finishSignIn);
  }
  return (
    <Page title="Finish signing up" lead={`You are ${pending.label} at ${pending.providerLabel}, and new here.`}>
      <div className="card narrow stack">
        {pending.isEmailInUse && (
          <p className="notice">
            An account here has the address {pending.email}. If it is yours, link it below, and do not make a second
            one.
          </p>
        )}
        <Form submit="Create account" onSubmit={signUp}>
          <NameFields {...pending} invited={invited} />
          <AdmissionFields invitation={invited === null ? null : code} />
        </Form>
        <div className="actions">
          <span className="muted">Have an account?</span>
          <button className="button" onClick={() => setHasAccount(true)}>
            Log in to link it
          </button>
        </div>
      </div>
    </Page>
  );
}

function LinkAccount({ ticket, pending: { label, providerLabel } }: Props): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  const username = useQuery(api.Me).data?.me?.username;
  const [needsProof, setNeedsProof] = useState(false);
  async function link(values: Values): Promise<void> {
    try {
      await mutate(api.LinkIdentity, { ticket, password: values.text("password") });
    } catch (error) {
      const { field, code } = failureOf(error);
      if (needsProof || (field !== "password" && code !== "FORBIDDEN")) throw error;
      return setNeedsProof(true);
    }
    toast(`${providerLabel} is linked.`);
    await navigate("/settings/account", { replace: true });
  }
  return (
    <Page title={`Link ${providerLabel}`}>
      <div className="card narrow">
        <Form submit="Link" onSubmit={link} onCancel={() => void navigate("/settings/account", { replace: true })}>
          <p>
            <strong>{label}</strong> at {providerLabel} will be able to log in here as <strong>{username}</strong>.
          </p>
          {needsProof && <p role="status">First confirm that it is you.</p>}
          {needsProof && <ConfirmField />}
        </Form>
      </div>
    </Page>
  );
}

/** A provider's answer arrives here, as a ticket after the `#`. */
export function SignInPage(): ReactElement {
  const ticket = useLocation().hash.slice(1);
  const isLoggedIn = useIsLoggedIn();
  const isOwn = isOwnTicket(ticket);
  const result = useQuery(api.PendingSignIn, isOwn ? { variables: { ticket }, fetchPolicy: "no-cache" } : skipToken);
  if (!isOwn) return <Failed>{FAILURES[ticket] ?? EXPIRED}</Failed>;
  return (
    <Loaded result={result}>
      {({ pendingSignIn: pending }) => {
        if (!pending) return <Failed>{EXPIRED}</Failed>;
        const Step = isLoggedIn ? LinkAccount : FirstVisit;
        if (!pending.isLinked) return <Step ticket={ticket} pending={pending} />;
        if (!isLoggedIn || pending.isLinkedToViewer) return <LogInAtOnce ticket={ticket} pending={pending} />;
        return <Failed>{`${pending.label} belongs to another account here. Log out first to use that one.`}</Failed>;
      }}
    </Loaded>
  );
}
