import type { Identity, NotificationKind } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { DEFAULT_EMAIL_KINDS } from "./player-fields.ts";

export type { Identity };

export interface Account {
  isEmailVerified: boolean;
  hasPassword: boolean;
  hasCalendarUrl: boolean;
  identities: Identity[];
  emailKinds: NotificationKind[];
}

export async function readAccount(tx: Transaction, playerId: number): Promise<Account> {
  const where = { playerId };
  const mailbox = await tx.mailbox.findUnique({ where });
  return {
    isEmailVerified: mailbox?.isVerified ?? false,
    hasPassword: (await tx.password.count({ where })) > 0,
    hasCalendarUrl: (await tx.calendar.count({ where })) > 0,
    identities: await tx.identity.findMany({ where, orderBy: { id: "asc" } }),
    emailKinds: mailbox?.kinds ?? DEFAULT_EMAIL_KINDS,
  };
}

export function ownAccount(scope: Scope): Promise<Account> {
  return readAccount(scope.db.client, actorOf(scope).id);
}
