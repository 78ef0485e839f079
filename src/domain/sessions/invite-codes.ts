import { isSameSecret, randomSecret } from "../../common/secrets.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Visibility } from "./session-facts.ts";

export type InviteCode = string | null | undefined;

export function hasInviteCode({ inviteCode }: Pick<Session, "inviteCode">, given: InviteCode): boolean {
  return !!given && inviteCode !== null && isSameSecret(given.trim(), inviteCode);
}

/** Returns the code for a session or a series of this visibility. One that is private already keeps its own. */
export function inviteCodeFor(visibility: Visibility, current: string | null = null): string | null {
  return visibility === "PRIVATE" ? (current ?? newInviteCode()) : null;
}

export function newInviteCode(): string {
  return randomSecret(15);
}

/** Returns null for a text that cannot be a code, which may also be one that PostgreSQL would refuse. */
export function readInviteCode(text: InviteCode): string | null {
  const code = text?.trim() ?? "";
  return /^[\w-]{1,100}$/.test(code) ? code : null;
}
