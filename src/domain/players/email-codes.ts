import { digest, randomSecret } from "../../common/secrets.ts";
import type { CodePurpose, EmailCode } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";

// Each of these codes shows that its holder reads the mail of one address.

type Grant = { expiresAt: Date } & (
  { purpose: "VERIFY" | "RESET"; playerId: number } | { purpose: "INVITE"; invitationId: number }
);

/** Earlier codes stay good, since their reader may open an earlier message first. */
export async function issueEmailCode(tx: Transaction, grant: Grant): Promise<string> {
  const code = randomSecret(18);
  await tx.emailCode.createMany({ data: { ...grant, hash: digest(code) } });
  return code;
}

export function findEmailCode(
  tx: Transaction,
  purpose: CodePurpose,
  code: string,
  now: Date,
): Promise<EmailCode | null> {
  return tx.emailCode.findFirst({ where: { hash: digest(code.trim()), purpose, expiresAt: { gt: now } } });
}
