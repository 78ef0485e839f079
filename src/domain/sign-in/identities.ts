import { z } from "zod";
import { badInput, conflict, notFound } from "../../common/errors.ts";
import { parsePlainId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import { onViolation } from "../../db/failures.ts";
import type { Identity, SignInTicket } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction, inRequestTransaction, lockRow } from "../core/transactions.ts";
import { readAccount, type Account } from "../players/account-overview.ts";
import { inConfirmedTransaction } from "../players/confirm.ts";
import { logInUnlessSuspended } from "../players/log-in.ts";
import { PLAYER_BUDGETS } from "../players/player-budgets.ts";
import { createPlayer, invitationByCode, newPlayer } from "../players/sign-up.ts";
import { issueLogin, otherTokensThan, revokeTokens, type Login } from "../players/tokens.ts";
import type { Visitor } from "../players/visitor.ts";
import { providersOf } from "./providers.ts";
import { findIdentity, findPendingSignIn, identityOf, useTicket } from "./tickets.ts";

export const MAX_IDENTITIES = 10;

/** `newPlayer` checks these, if they are needed at all. */
const given = z.string().nullish();

export const finishSignInInput = z.strictObject({
  ticket: z.string(),
  name: given,
  username: given,
  email: given,
  code: given,
  introduction: given,
  timeZone: given,
});

const refuseTakenIdentity = onViolation({
  identities_issuer_subject_key: () => conflict("DUPLICATE", "That identity is linked to another account."),
});

async function addIdentity(tx: Transaction, playerId: number, ticket: SignInTicket): Promise<Identity> {
  return tx.identity.create({ data: { ...identityOf(ticket), playerId } }).catch(refuseTakenIdentity);
}

/** An identity is never joined to an account that has its address, since anyone may have typed it there. */
async function signUpWith(
  tx: Transaction,
  scope: Scope,
  visitor: Visitor,
  ticket: SignInTicket,
  chosen: Omit<z.output<typeof finishSignInInput>, "ticket">,
): Promise<Login> {
  const username = chosen.username ?? ticket.username;
  const email = chosen.email ?? (await invitationByCode(tx, chosen.code, scope.clock()))?.email ?? ticket.email;
  if (username === null) throw badInput("username", "must be given, since the provider named none that fits");
  if (email === null) throw badInput("email", "must be given, since the provider named none");
  const fields = parseInput(newPlayer, { ...chosen, username, email, name: chosen.name ?? ticket.name ?? username });
  const player = await createPlayer(tx, scope, visitor, fields, identityOf(ticket).provenEmail);
  return issueLogin(tx, player, scope.clock(), (await addIdentity(tx, player.id, ticket)).id);
}

export async function finishSignIn(
  scope: Scope,
  visitor: Visitor,
  input: z.input<typeof finishSignInInput>,
): Promise<Login> {
  const { ticket: secret, ...chosen } = parseInput(finishSignInInput, input);
  if ((await findPendingSignIn(scope, secret))?.isLinked === false)
    await scope.rateLimits.spend(PLAYER_BUDGETS.signUpsFromAddress, visitor.network);
  return inRequestTransaction(scope, async (tx) => {
    const ticket = await useTicket(tx, secret, scope.clock());
    const known = await lockRow(tx, "players", (await findIdentity(tx, ticket))?.playerId, "NO KEY UPDATE");
    // The identity may have been unlinked while this waited for the lock.
    const identity = await findIdentity(tx, ticket);
    return known && identity?.playerId === known.id
      ? logInUnlessSuspended(tx, scope, known, identity.id)
      : signUpWith(tx, scope, visitor, ticket, chosen);
  });
}

/** A new way to log in outlasts a change of password, so a token alone must not add one. */
export function linkIdentity(scope: Scope, secret: string, password?: string | null): Promise<Account> {
  return inConfirmedTransaction(scope, { field: "password", password, acceptsFreshLogin: true }, async (tx, { id }) => {
    const ticket = await useTicket(tx, secret, scope.clock());
    const known = await findIdentity(tx, ticket);
    const identity = known?.playerId === id ? known : await addIdentity(tx, id, ticket);
    await recordEvent(tx, scope, "identity.linked", { identityId: identity.id, isNew: identity !== known });
    const account = await readAccount(tx, scope, id);
    if (account.identities.length > MAX_IDENTITIES)
      throw conflict("LIMIT_REACHED", `An account can have at most ${MAX_IDENTITIES} identities. Unlink one first.`);
    return account;
  });
}

/** The logins that the identity made end with it. The caller's own stays, as it does when the password changes. */
export function unlinkIdentity(scope: Scope, identityId: string): Promise<Account> {
  const id = parsePlainId(identityId);
  async function unlink(tx: Transaction, { id: playerId }: Player): Promise<Account> {
    const { count } = await tx.identity.deleteMany({ where: { id, playerId } });
    if (count === 0) throw notFound("identity");
    await recordEvent(tx, scope, "identity.unlinked", { identityId: id });
    await revokeTokens(tx, { playerId, identityIds: { has: id }, ...otherTokensThan(scope) });
    const account = await readAccount(tx, scope, playerId);
    const issuers = providersOf(scope).map(({ issuer }) => issuer);
    if (!account.hasPassword && !account.identities.some(({ issuer }) => issuers.includes(issuer)))
      throw conflict("LAST_WAY_TO_LOG_IN", "That is your last way to log in. Set a password first.");
    return account;
  }
  return inPlayerTransaction(scope, unlink, "NO KEY UPDATE");
}
