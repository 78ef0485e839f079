import { hash, randomBytes, timingSafeEqual } from "node:crypto";

export function randomSecret(bytes = 32): string {
  return randomBytes(bytes).toString("base64url");
}

/** A fast hash is enough for long random secrets. Never use it for a password. */
export function digest(text: string): string {
  return hash("sha256", text, "base64url");
}

export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", expected, "buffer"));
}
