import { clip } from "../../common/clip.ts";
import { MINUTE, plus } from "../../common/clock.ts";
import { badInput } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { digest, randomSecret } from "../../common/secrets.ts";
import type { Identity, SignInTicket } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import * as fields from "../players/player-fields.ts";
import { providersOf, type Profile, type Provider } from "./providers.ts";

export const TICKET_LIFETIME = 15 * MINUTE;

/** Tells a page what a ticket would do. */
export interface PendingSignIn extends Pick<SignInTicket, "name" | "username" | "email"> {
  providerLabel: string;
  label: string;
  isLinked: boolean;
  isLinkedToViewer: boolean;
  isEmailInUse: boolean;
}

/** What does not suit an account is left out, and the player is asked for it. */
export async function issueTicket({ db, clock }: Services, provider: Provider, profile: Profile): Promise<string> {
  const ticket = randomSecret();
  const name = typeof profile.name === "string" ? clip(profile.name, 100) : null;
  await db.client.signInTicket.createMany({
    data: {
      hash: digest(ticket),
      provider: provider.key,
      issuer: provider.issuer,
      subject: profile.subject,
      name: fields.name.safeParse(name).data ?? null,
      username: fields.username.safeParse(profile.username).data ?? null,
      email: fields.email.safeParse(profile.email).data ?? null,
      isEmailVerified: profile.isEmailVerified,
      expiresAt: plus(clock(), TICKET_LIFETIME),
    },
  });
  return ticket;
}

function findTicket(tx: Transaction, secret: string, now: Date): Promise<SignInTicket | null> {
  return tx.signInTicket.findFirst({ where: { hash: digest(secret.trim()), expiresAt: { gt: now } } });
}

export function findIdentity(
  tx: Transaction,
  { issuer, subject }: Pick<Identity, "issuer" | "subject">,
): Promise<Identity | null> {
  return tx.identity.findUnique({ where: { issuer_subject: { issuer, subject } } });
}

export function identityOf(ticket: SignInTicket): Omit<Identity, "id" | "playerId"> {
  const { provider, issuer, subject, username, email, name, isEmailVerified } = ticket;
  return {
    provider,
    issuer,
    subject,
    provenEmail: isEmailVerified ? email : null,
    label: username ?? email ?? name ?? subject,
  };
}

/** A refusal later in the transaction gives the ticket back, so that a first visit can try another username. */
export async function useTicket(tx: Transaction, secret: string, now: Date): Promise<SignInTicket> {
  const ticket = await findTicket(tx, secret, now);
  if (!ticket || (await tx.signInTicket.deleteMany({ where: { hash: ticket.hash } })).count === 0)
    throw badInput("ticket", "is wrong, used or expired. Sign in again", "WRONG_CODE");
  return ticket;
}

export async function findPendingSignIn(scope: Scope, secret: string): Promise<PendingSignIn | null> {
  const ticket = await findTicket(scope.db.client, secret, scope.clock());
  const provider = providersOf(scope).find(({ issuer }) => issuer === ticket?.issuer);
  if (!ticket || !provider) return null;
  const { name, username, email } = ticket;
  const identity = await findIdentity(scope.db.client, ticket);
  const isEmailInUse =
    email !== null &&
    ticket.isEmailVerified &&
    (await scope.db.client.player.count({ where: { emailKey: identityKey(email) } })) > 0;
  return {
    name,
    username,
    email,
    isEmailInUse,
    providerLabel: provider.label,
    label: identityOf(ticket).label,
    isLinked: identity !== null,
    isLinkedToViewer: identity !== null && identity.playerId === scope.caller?.player.id,
  };
}
