import { skipToken, useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useAbout } from "../client/use-about.ts";
import { Invited, type SignUpInput } from "../generated/operations.ts";
import { Field, TextArea } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { VIEWER_ZONE } from "../ui/format.ts";

// Signing up with a password and with a provider share these.

const KEY = "guildhall.invitation";
/** The next person at this browser must not find it. */
const KEPT_MILLISECONDS = 15 * 60 * 1000;

/** An invitation must outlast the trip to a provider, which may open in another tab. */
export function keepInvitation(code: string): void {
  if (code) localStorage.setItem(KEY, `${Date.now() + KEPT_MILLISECONDS} ${code}`);
}

export function keptInvitation(): string {
  const [until, code = ""] = localStorage.getItem(KEY)?.split(" ") ?? [];
  return Number(until) > Date.now() ? code : "";
}

export function forgetInvitation(): void {
  localStorage.removeItem(KEY);
}

/** This is undefined while it is not yet known, and null if the code invites no one. */
type Invitee = { email: string; name: string | null } | null | undefined;

export function useInvitee(code: string): Invitee {
  const { data, error } = useQuery(Invited, code ? { variables: { code } } : skipToken);
  if (!code || error) return null;
  return data && (data.invitedEmail ? { email: data.invitedEmail, name: data.invitedName ?? null } : null);
}

interface Names {
  name?: string | null;
  username?: string | null;
  email?: string | null;
}

export function NameFields({ name, username, email, invited }: Names & { invited: Invitee }): ReactElement {
  return (
    <>
      <Field
        name="name"
        label="Name"
        required
        autoComplete="name"
        defaultValue={invited?.name ?? name ?? username ?? ""}
      />
      <Field
        name="username"
        label="Username"
        required
        autoComplete="username"
        autoCapitalize="none"
        defaultValue={username ?? ""}
      />
      <Field
        key={invited?.email ?? ""}
        name="email"
        label="E-mail"
        required
        inputMode="email"
        autoComplete="email"
        autoCapitalize="none"
        defaultValue={invited?.email ?? email ?? ""}
        readOnly={Boolean(invited)}
        hint={invited ? "Your invitation is for this address." : "Only you and the admins see it."}
      />
    </>
  );
}

export function AdmissionFields({ invitation }: { invitation: string | null }): ReactElement | null {
  const about = useAbout();
  if (invitation) return <input type="hidden" name="code" value={invitation} />;
  if (about?.joinPolicy === "APPROVAL")
    return (
      <TextArea
        name="introduction"
        label="A word to the admins"
        hint="An admin approves each new member. Say who you are, or who sent you."
      />
    );
  if (about?.joinPolicy === "INVITATION")
    return <p className="notice">This club takes new members by invitation only. Open the link in yours.</p>;
  const hint = about?.isNew ? "The server printed it when it started." : "Whoever runs this community has it.";
  return about?.signUpNeedsCode ? <Field name="code" label="Sign-up code" required hint={hint} /> : null;
}

export function newAccountIn(values: Values): Omit<SignUpInput, "password"> {
  const [name, username, email] = [values.text("name"), values.text("username"), values.text("email")];
  return {
    name,
    username,
    email,
    code: values.optional("code"),
    introduction: values.optional("introduction"),
    timeZone: VIEWER_ZONE,
  };
}
