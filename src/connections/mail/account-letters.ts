import { formatInstant } from "../../common/calendar.ts";
import { DAY, HOUR, plus } from "../../common/clock.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Services } from "../../domain/core/services.ts";
import { lockRow } from "../../domain/core/transactions.ts";
import { issueEmailCode } from "../../domain/players/email-codes.ts";
import { isEmailVerified } from "../../domain/players/mailbox.ts";
import type { Letter } from "./letter.ts";

// Each returns null if there is no longer a reason to write. A player is locked, so that a code goes to the address
// that it proves.

export async function verificationLetter(
  tx: Transaction,
  services: Services,
  playerId: number,
): Promise<Letter | null> {
  const { name, publicUrl } = services.settings;
  const player = await lockRow(tx, "players", playerId, "KEY SHARE");
  if (!player || player.isSuspended || (await isEmailVerified(tx, playerId))) return null;
  const code = await issueEmailCode(tx, { purpose: "VERIFY", playerId, expiresAt: plus(services.clock(), 3 * DAY) });
  return {
    to: player.email,
    subject: `Confirm your address for ${name}`,
    paragraphs: [
      `This address was given for the account “${player.username}” at ${name}. Confirm it to hear of seats, changes and reminders by e-mail.`,
      "The link works once, for three days, and needs that account's login. If that was not you, ignore this message.",
    ],
    link: { label: "Confirm this address", url: `${publicUrl}/verify#${code}` },
  };
}

export async function resetLetter(
  tx: Transaction,
  services: Services,
  playerId: number | null,
): Promise<Letter | null> {
  const { name, publicUrl } = services.settings;
  const player = await lockRow(tx, "players", playerId, "KEY SHARE");
  // An address that is not verified may be a stranger's.
  if (!player || player.isSuspended || !(await isEmailVerified(tx, player.id))) return null;
  const code = await issueEmailCode(tx, {
    purpose: "RESET",
    playerId: player.id,
    expiresAt: plus(services.clock(), HOUR),
  });
  return {
    to: player.email,
    subject: `Reset your password for ${name}`,
    paragraphs: [
      `Someone asked for a new password for the account “${player.username}”.`,
      "The link works once, for an hour. If that was not you, ignore this message, and nothing changes.",
      "A new password ends your logins, the tokens of your bots and your calendar address. You choose which linked accounts to keep.",
    ],
    link: { label: "Set a new password", url: `${publicUrl}/reset#${code}` },
  };
}

export async function addressChangedLetter(
  tx: Transaction,
  { settings }: Services,
  { playerId, formerAddress }: { playerId: number; formerAddress: string },
): Promise<Letter | null> {
  const player = await tx.player.findUnique({ where: { id: playerId } });
  if (!player) return null;
  return {
    to: formerAddress,
    subject: `Your address at ${settings.name} has changed`,
    paragraphs: [
      `The e-mail address of the account “${player.username}” was changed, and this one no longer gets its mail.`,
      "If that was not you, tell an admin at once.",
    ],
    link: { label: "Contact the admins", url: `${settings.publicUrl}/contact` },
  };
}

export async function identityLinkedLetter(
  tx: Transaction,
  { settings }: Services,
  playerId: number,
): Promise<Letter | null> {
  const player = await tx.player.findUnique({ where: { id: playerId } });
  if (!player || !(await isEmailVerified(tx, playerId))) return null;
  return {
    to: player.email,
    subject: `A new way to log in to ${settings.name}`,
    paragraphs: [
      `An outside account was linked to “${player.username}”, and can now log in as you.`,
      "If that was not you, unlink it and change your password.",
    ],
    link: { label: "See your linked accounts", url: `${settings.publicUrl}/settings/account` },
  };
}

export async function invitationLetter(tx: Transaction, services: Services, id: number): Promise<Letter | null> {
  const { name, publicUrl, timeZone } = services.settings;
  const invitation = await lockRow(tx, "invitations", id, "KEY SHARE");
  if (!invitation || invitation.mailState !== "QUEUED" || invitation.expiresAt <= services.clock()) return null;
  const { email, expiresAt } = invitation;
  const code = await issueEmailCode(tx, { purpose: "INVITE", invitationId: id, expiresAt });
  return {
    to: email,
    subject: `You are invited to ${name}`,
    paragraphs: [
      `${name} invites you to make an account, see what is on, and take a seat at its games.`,
      `The link works once, for this address, until ${formatInstant(expiresAt, timeZone ?? "UTC", services.clock())}.`,
    ],
    link: { label: "Accept the invitation", url: `${publicUrl}/signup#${code}` },
    settle: (later, mailState) => later.invitation.updateMany({ where: { id }, data: { mailState } }),
  };
}

/** Someone who is turned down has no account left, so this needs only an address. */
export function answerLetter(
  { settings: { name, publicUrl } }: Services,
  { address, isApproved }: { address: string; isApproved: boolean },
): Letter {
  return isApproved
    ? {
        to: address,
        subject: `Welcome to ${name}`,
        paragraphs: ["An admin has approved your account. You can now see what is on, and take a seat."],
        link: { label: "See what is on", url: `${publicUrl}/` },
      }
    : {
        to: address,
        subject: `Your request to join ${name}`,
        paragraphs: ["The admins have turned down your request to join. Your account has been deleted."],
        link: { label: "Contact the admins", url: `${publicUrl}/contact` },
      };
}
