import { uniqBy } from "es-toolkit";
import { clip } from "../../common/clip.ts";
import { DAY, plus } from "../../common/clock.ts";
import { badInput, notFound } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { readPlainId } from "../../common/id.ts";
import type { Invitation as InvitationRow } from "../../db/generated/client.ts";
import { createPageLoader } from "../core/page-loader.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Scope } from "../core/scope.ts";
import { inAdminTransaction } from "../core/transactions.ts";
import { queueMail } from "../mail/mail-queue.ts";
import { lockCommunity } from "../players/community.ts";
import { issueEmailCode } from "../players/email-codes.ts";
import { email as emailField } from "../players/player-fields.ts";
import { invitationList } from "./invitations.sql.ts";

/** Only a new invitation has its code. */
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

/** Inviting an address again replaces its invitation. */
export function invitePlayers(scope: Scope, emails: string[]): Promise<Invitation[]> {
  const addresses = readAddresses(emails);
  const where = { emailKey: { in: addresses.map(({ emailKey }) => emailKey) } };
  return inAdminTransaction(scope, async (tx) => {
    // A sign-up takes this lock too, so no one joins between the check and the invitation.
    await lockCommunity(tx);
    const members = new Set((await tx.player.findMany({ where })).map(({ emailKey }) => emailKey));
    await tx.invitation.deleteMany({ where });
    const expiresAt = plus(scope.clock(), LIFETIME);
    const data = addresses.filter(({ emailKey }) => !members.has(emailKey)).map((row) => ({ ...row, expiresAt }));
    const invitations: Invitation[] = [];
    for (const row of await tx.invitation.createManyAndReturn({ data }))
      invitations.push({
        ...row,
        code: await issueEmailCode(tx, { purpose: "INVITE", invitationId: row.id, expiresAt }),
      });
    await queueMail(
      tx,
      scope,
      invitations.map(({ id }) => ({ type: "invitation", invitationId: id })),
    );
    return invitations;
  });
}

export function revokeInvitation(scope: Scope, invitationId: string): Promise<number> {
  const id = readPlainId(invitationId) ?? 0;
  return inAdminTransaction(scope, async (tx) => {
    if ((await tx.invitation.deleteMany({ where: { id } })).count === 0) throw notFound("invitation");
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
