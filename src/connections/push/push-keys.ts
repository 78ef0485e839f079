import { createECDH, createHash } from "node:crypto";
import type { Services } from "../../domain/core/services.ts";

export const PUSH_CURVE = "prime256v1";

/** The secret is stored with the club, so every server has the same keys, and a backup keeps them. */
export async function pushKeysOf({ db }: Services): Promise<{ publicKey: string; privateKey: string }> {
  const { pushSecret } = await db.client.community.findFirstOrThrow();
  const privateKey = createHash("sha256").update(pushSecret).digest();
  const pair = createECDH(PUSH_CURVE);
  pair.setPrivateKey(privateKey);
  return { publicKey: pair.getPublicKey("base64url"), privateKey: privateKey.toString("base64url") };
}

export async function publicPushKey(services: Services): Promise<string | null> {
  return services.settings.push && (await pushKeysOf(services)).publicKey;
}
