import { skipToken, useQuery } from "@apollo/client/react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { useIsLoggedIn } from "../app/viewer.tsx";
import { rememberDestination } from "../client/destination.ts";
import { failureOf } from "../client/failure.ts";
import { beginLogin, currentPath } from "../client/token.ts";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { ConfirmField } from "../settings/confirm-field.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Loaded, Loading } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import {
  CodeField,
  forgetInvitation,
  keptInvitation,
  NameFields,
  newAccountIn,
  useInvitedEmail,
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

/** The server marks the browser that earned a ticket. Anyone could send a link with a ticket of their own. */
function isOwnTicket(ticket: string): boolean {
  const [, mark] = /(?:^|; )(?:__Host-)?guildhall\.ticket=([\w-]+)/.exec(document.cookie) ?? [];
  return mark !== undefined && ticket.startsWith(mark);
}

function Failed({ children }: { children: string }): ReactElement {
  return (
    <Page title="Not signed in">
      <p className="notice error" role="alert">
        {children}
      </p>
      <ProviderLinks verb="Try again with" />
      <p>{useIsLoggedIn() ? <Link to="/settings">Back to your settings</Link> : <Link to="/login">Log in</Link>}</p>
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

function FirstVisit({ ticket, pending }: Props): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const [code] = useState(keptInvitation);
  const invited = useInvitedEmail(code);
  async function signUp(values: Values): Promise<void> {
    const { finishSignIn } = await mutate(api.FinishSignIn, { input: { ...newAccountIn(values), ticket } });
    forgetInvitation();
    beginLogin(finishSignIn);
  }
  return (
    <Page title="Finish signing up" lead={`You are ${pending.label} at ${pending.providerLabel}, and new here.`}>
      <div className="card narrow stack">
        <Form submit="Create account" onSubmit={signUp}>
          <NameFields {...pending} invited={invited} />
          <CodeField invitation={invited === null ? null : code} />
        </Form>
        <p className="muted">
          Have an account?{" "}
          <Link to="/login" onClick={() => rememberDestination(currentPath())}>
            Log in to link it
          </Link>
          .
        </p>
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
    await navigate("/settings", { replace: true });
  }
  return (
    <Page title={`Link ${providerLabel}`}>
      <div className="card narrow">
        <Form submit="Link" onSubmit={link} onCancel={() => void navigate("/settings", { replace: true })}>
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
