import { ECDH } from "node:crypto";
import { attempt } from "es-toolkit";
import { z } from "zod";
import { line } from "../../common/input.ts";
import { PUSH_CURVE } from "./push-keys.ts";

/** An endpoint is a key of an index, which takes about 2,700 bytes. */
export const endpoint = line(2000).pipe(z.string().regex(/^[!-~]*$/, "must be an address as the browser gave it"));

/** Browsers give the keys in base64url, and many examples send them in base64. Node reads both. */
function key(bytes: number, isValid: (key: Buffer) => boolean = () => true): z.ZodType<string, string> {
  return line(100)
    .transform((text) => Buffer.from(text, "base64url"))
    .refine((key) => key.length === bytes && isValid(key), `must be the browser's key of ${bytes} bytes, in base64url`)
    .transform((key) => key.toString("base64url"));
}

function isOnCurve(point: Buffer): boolean {
  const [error] = attempt(() => ECDH.convertKey(point, PUSH_CURVE));
  return error === null;
}

export const newSubscription = z.strictObject({ endpoint, p256dh: key(65, isOnCurve), auth: key(16) });
