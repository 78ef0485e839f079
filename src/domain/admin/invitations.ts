import { sortBy, uniqBy } from "es-toolkit";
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

function readAddresses(texts: string[]): Pick<Invitation, "email" | "emailKey">[] {
  if (texts.length > MAX_INVITATIONS_AT_ONCE)
    throw badInput("emails", `must have at most ${MAX_INVITATIONS_AT_ONCE} entries`);
  const addresses = texts.map((text) => {
    const { data: email } = emailField.safeParse(text);
    if (!email) throw badInput("emails", `must hold only addresses, and “${clip(text, 80)}” is not one`);
    return { email, emailKey: identityKey(email) };
  });
  return uniqBy(addresses, ({ emailKey }) => emailKey);
}

async function withNewCode(tx: Transaction, row: InvitationRow): Promise<Invitation> {
  return {
    ...row,
    code: await issueEmailCode(tx, { purpose: "INVITE", invitationId: row.id, expiresAt: row.expiresAt }),
  };
}

/** Inviting an address again renews its invitation. The links that went before stay good, since the new mail may fail. */
export function invitePlayers(scope: Scope, emails: string[]): Promise<Invitation[]> {
  const addresses = readAddresses(emails);
  const where = { emailKey: { in: addresses.map(({ emailKey }) => emailKey) }, ...ownsAddress(scope) };
  return inAdminTransaction(scope, async (tx) => {
    // A sign-up takes this lock too, so no one joins between the check and the invitation.
    await lockCommunity(tx);
    const members = new Set((await tx.player.findMany({ where })).map(({ emailKey }) => emailKey));
    const wanted = addresses.filter(({ emailKey }) => !members.has(emailKey));
    const renewal = { expiresAt: plus(scope.clock(), LIFETIME), mailState: scope.mailer && ("QUEUED" as const) };
    // A link proves one inbox, so an invitation that only shares the key, as `straße@` does with `strasse@`, is replaced.
    const ofWanted = { emailKey: { in: wanted.map(({ emailKey }) => emailKey) } };
    const replaced = (await tx.invitation.findMany({ where: ofWanted })).filter(
      (earlier) => !wanted.some(({ email }) => isSameInbox(email, earlier.email)),
    );
    await tx.invitation.deleteMany({ where: { id: { in: replaced.map(({ id }) => id) } } });
    await tx.invitation.createMany({
      data: wanted.map((address) => ({ ...address, ...renewal })),
      skipDuplicates: true,
    });
    const invitations: Invitation[] = [];
    for (const row of sortBy(await tx.invitation.updateManyAndReturn({ where: ofWanted, data: renewal }), ["id"]))
      invitations.push(await withNewCode(tx, row));
    await recordEvent(tx, scope, "invitations.sent", { invitationIds: invitations.map(({ id }) => id) });
    return invitations;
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
