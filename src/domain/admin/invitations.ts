import { differenceBy, sortBy, uniqBy } from "es-toolkit";
import { clip } from "../../common/clip.ts";
import { DAY, plus } from "../../common/clock.ts";
import { badInput, notFound } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { parsePlainId } from "../../common/id.ts";
import type { Invitation as InvitationRow, MailState } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { createPageLoader } from "../core/page-loader.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inAdminTransaction, lockRow } from "../core/transactions.ts";
import { ownsAddress } from "../players/address-owner.ts";
import { lockCommunity } from "../players/community.ts";
import { issueEmailCode } from "../players/email-codes.ts";
import { isSameInbox } from "../players/mailbox.ts";
import { email as emailField } from "../players/player-fields.ts";
import { invitationList } from "./invitations.sql.ts";

export type { MailState };

/** Only the reply that makes a code has it. */
export type Invitation = InvitationRow & { code?: string };

export const MAX_INVITATIONS_AT_ONCE = 500;
const LIFETIME = 14 * DAY;

export type Invitee = Pick<Invitation, "email" | "name">;

function keyOf({ email }: { email: string }): string {
  return identityKey(email);
}

function readAddresses(texts: string[]): Invitee[] {
  if (texts.length > MAX_INVITATIONS_AT_ONCE)
    throw badInput("emails", `must have at most ${MAX_INVITATIONS_AT_ONCE} entries`);
  const invitees = texts.map((text) => {
    const { data: email } = emailField.safeParse(text);
    if (!email) throw badInput("emails", `must hold only addresses, and “${clip(text, 80)}” is not one`);
    return { email, name: null };
  });
  return uniqBy(invitees, keyOf);
}

async function withNewCode(tx: Transaction, row: InvitationRow): Promise<Invitation> {
  return {
    ...row,
    code: await issueEmailCode(tx, { purpose: "INVITE", invitationId: row.id, expiresAt: row.expiresAt }),
  };
}

async function withoutMembers(tx: Transaction, scope: Scope, invitees: Invitee[]): Promise<Invitee[]> {
  const members = await tx.player.findMany({ where: { emailKey: { in: invitees.map(keyOf) }, ...ownsAddress(scope) } });
  return differenceBy(invitees, members, keyOf);
}

/** Call it with the community locked, as a sign-up does, so that no one joins between the check and the invitation. */
async function invite(tx: Transaction, scope: Scope, wanted: Invitee[]): Promise<Invitation[]> {
  const renewal = { expiresAt: plus(scope.clock(), LIFETIME), mailState: scope.mailer && ("QUEUED" as const) };
  // A link proves one inbox, so an invitation that only shares the key, as `straße@` does with `strasse@`, is replaced.
  const ofWanted = { emailKey: { in: wanted.map(keyOf) } };
  const replaced = (await tx.invitation.findMany({ where: ofWanted })).filter(
    (earlier) => !wanted.some(({ email }) => isSameInbox(email, earlier.email)),
  );
  await tx.invitation.deleteMany({ where: { id: { in: replaced.map(({ id }) => id) } } });
  await tx.invitation.createMany({
    data: wanted.map((invitee) => ({ ...invitee, emailKey: keyOf(invitee), ...renewal })),
    skipDuplicates: true,
  });
  const invitations: Invitation[] = [];
  for (const row of sortBy(await tx.invitation.updateManyAndReturn({ where: ofWanted, data: renewal }), ["id"]))
    invitations.push(await withNewCode(tx, row));
  await recordEvent(tx, scope, "invitations.sent", { invitationIds: invitations.map(({ id }) => id) });
  return invitations;
}

/** Inviting an address again renews its invitation. The links that went before stay good, since the new mail may fail. */
export function invitePlayers(scope: Scope, emails: string[]): Promise<Invitation[]> {
  const invitees = readAddresses(emails);
  return inAdminTransaction(scope, async (tx) => {
    await lockCommunity(tx);
    return invite(tx, scope, await withoutMembers(tx, scope, invitees));
  });
}

/** Returns those who have neither an account nor an open invitation. */
export async function findUninvited(tx: Transaction, scope: Scope, invitees: Invitee[]): Promise<Invitee[]> {
  const open = await tx.invitation.findMany({
    where: { emailKey: { in: invitees.map(keyOf) }, expiresAt: { gt: scope.clock() } },
  });
  return differenceBy(await withoutMembers(tx, scope, invitees), open, keyOf);
}

/** An open invitation only gains the name that it lacks, so no one is mailed twice. */
export function inviteNewcomers(scope: Scope, invitees: Invitee[]): Promise<Invitation[]> {
  return inAdminTransaction(scope, async (tx) => {
    await lockCommunity(tx);
    const names = new Map(invitees.map((invitee) => [keyOf(invitee), invitee.name]));
    for (const { id, emailKey } of await tx.invitation.findMany({
      where: { emailKey: { in: [...names.keys()] }, name: null },
    }))
      await tx.invitation.updateMany({ where: { id }, data: { name: names.get(emailKey) ?? null } });
    return invite(tx, scope, await findUninvited(tx, scope, invitees));
  });
}

/** Only the hashes of earlier codes are stored, so a link to hand out is always a new one. */
export function createInvitationLink(scope: Scope, invitationId: string): Promise<Invitation> {
  return inAdminTransaction(scope, async (tx) => {
    const row = await lockRow(tx, "invitations", parsePlainId(invitationId), "KEY SHARE");
    if (!row || row.expiresAt <= scope.clock()) throw notFound("invitation");
    await recordEvent(tx, scope, "invitation.linkMade", { invitationId: row.id });
    return withNewCode(tx, row);
  });
}

export function revokeInvitation(scope: Scope, invitationId: string): Promise<number> {
  const id = parsePlainId(invitationId);
  return inAdminTransaction(scope, async (tx) => {
    if ((await tx.invitation.deleteMany({ where: { id } })).count === 0) throw notFound("invitation");
    await recordEvent(tx, scope, "invitation.revoked", { invitationId: id });
    return id;
  });
}

const pageOfInvitations = createPageLoader(invitationList);

export function listInvitations(scope: Scope, args: PageArgs): Promise<Page<Invitation>> {
  return pageOfInvitations(scope, null, args);
}

/** `origin` is the address at which the caller reached this server. It is used when no public address is set. */
export function invitationUrl({ settings }: Scope, origin: string, { code }: Invitation): string | null {
  return code ? `${settings.publicUrl ?? origin}/signup#${code}` : null;
}
