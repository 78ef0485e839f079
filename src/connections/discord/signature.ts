import { verify } from "node:crypto";
import { MINUTE, SECOND } from "../../common/clock.ts";
import type { DiscordApp } from "../../domain/core/services.ts";

/** An older request is refused, so that a copy of one cannot be played again later. */
const MAX_AGE = 5 * MINUTE;

export interface SignedRequest {
  signature: string;
  timestamp: string;
  body: Buffer;
}

export function isFromDiscord(
  { publicKey }: DiscordApp,
  { signature, timestamp, body }: SignedRequest,
  now: Date,
): boolean {
  const isFresh = Math.abs(now.getTime() - Number(timestamp) * SECOND) <= MAX_AGE;
  if (!isFresh || !/^[\da-f]{128}$/i.test(signature)) return false;
  return verify(null, Buffer.concat([Buffer.from(timestamp), body]), publicKey, Buffer.from(signature, "hex"));
}
