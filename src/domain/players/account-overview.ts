import type { Identity } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { notificationKindsOf, type Services } from "../core/services.ts";

export type { Identity };

export interface Account {
  isEmailVerified: boolean;
  hasPassword: boolean;
  hasCalendarUrl: boolean;
  hidesComingSessions: boolean;
  identities: Identity[];
  emailKinds: string[];
}

export function defaultEmailKinds(services: Services): string[] {
  return [...notificationKindsOf(services).values()].filter((kind) => kind.isMailedByDefault).map(({ name }) => name);
}

export async function readAccount(tx: Transaction, services: Services, playerId: number): Promise<Account> {
  const where = { playerId };
  const mailbox = await tx.mailbox.findUnique({ where });
  return {
    isEmailVerified: mailbox?.isVerified ?? false,
    hasPassword: (await tx.password.count({ where })) > 0,
    hasCalendarUrl: (await tx.calendar.count({ where })) > 0,
    hidesComingSessions: (await tx.player.count({ where: { id: playerId, hidesComingSessions: true } })) > 0,
    identities: await tx.identity.findMany({ where, orderBy: { id: "asc" } }),
    emailKinds: (mailbox?.kinds ?? defaultEmailKinds(services)).filter((kind) =>
      notificationKindsOf(services).has(kind),
    ),
  };
}

export function ownAccount(scope: Scope): Promise<Account> {
  return readAccount(scope.db.client, scope, actorOf(scope).id);
}
