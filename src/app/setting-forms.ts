import { createPublicKey } from "node:crypto";
import { z } from "zod";
import { normalizeTimeZone } from "../common/calendar.ts";
import { email } from "../domain/players/player-fields.ts";

// These check the text of one setting each, and turn it into its value.

export function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const isInRange = (text: string): boolean => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max;
  return z.string().refine(isInRange, `must be a whole number from ${min} to ${max}`).transform(Number);
}

export function choice<const Option extends string>(...options: [Option, ...Option[]]): z.ZodType<Option, string> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(options, `must be one of: ${options.join(", ")}`));
}

export function commaList<Item>(item: z.ZodType<Item, string>, separator: RegExp = /,/): z.ZodType<Item[], string> {
  const split = (text: string): string[] =>
    text
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean);
  return z.string().transform(split).pipe(z.array(item));
}

export const webAddress = z.url({
  protocol: /^https?$/,
  error: "must be an http or https address, such as https://club.example.org",
});

export const origin = webAddress
  .transform((text) => new URL(text))
  .refine((url) => url.href === `${url.origin}/`, "must be an origin with no path, such as https://club.example.org")
  .transform((url) => url.origin);

export const link = z
  .string()
  .regex(/^[^=:]+=/, "must be a list such as Chat=https://chat.example.org, Rules=https://example.org/rules")
  .transform((text) => ({
    label: text.slice(0, text.indexOf("=")).trim(),
    url: text.slice(text.indexOf("=") + 1).trim(),
  }))
  .pipe(z.object({ label: z.string(), url: webAddress }));

export const receiver = webAddress.refine(
  (text) => !/^\w+:\/\/[^/]*@/.test(text),
  "must not hold a user name or password",
);

export const webhookKey = z
  .string()
  .regex(/^whsec_[A-Za-z0-9+/]{32,86}={0,2}$/, "must be whsec_ and then 24 to 64 random bytes in base64")
  .transform((text) => text.slice("whsec_".length))
  // Node forgives wrong padding, but the libraries that receivers verify with do not.
  .refine(
    (text) => Buffer.from(text, "base64").toString("base64") === text,
    "must be exact base64, with the = signs at its end, or receivers cannot read it",
  )
  .transform((text) => Buffer.from(text, "base64"));

export const timeZone = z.string().transform(normalizeTimeZone).pipe(z.string("must be a zone such as Europe/Berlin"));

const PROXY_FORMS = "must be true, the number of proxies, or a list of their addresses or ranges";
const PROXY_WORDS: Record<string, number> = { false: 0, off: 0, true: 1, on: 1 };

export const trustProxy = z
  .union(
    [
      choice("false", "off", "true", "on").transform((word) => PROXY_WORDS[word] ?? 0),
      wholeNumber(0, 10),
      commaList(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], PROXY_FORMS)),
    ],
    PROXY_FORMS,
  )
  .refine(
    (trusted) => typeof trusted === "number" || !trusted.some((range) => range.endsWith("/0")),
    "must not be a range of every address, since any visitor could then claim another's. Use true for one proxy",
  );

const SMTP_FORM =
  "must look like smtp://user:password@host:587 or smtps://…, with any % @ / ? # in the password %-encoded";

/** The mail library decodes nothing in a text with a stray `%`. That is right only if the text has no escapes. */
function hasClearEscapes(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return !/%[\da-f]{2}/i.test(text);
  }
}

export const smtpUrl = z
  .url({ protocol: /^smtps?$/, hostname: /./, error: SMTP_FORM })
  .refine((text) => !/^\w+:\/\/[^/?#]*[/?#].*@/.test(text), SMTP_FORM)
  .refine((text) => hasClearEscapes(URL.parse(text)?.password ?? ""), SMTP_FORM);

export const mailSender = z
  .string()
  .transform((text) => {
    const [, name = "", address = text] = /^"?(.*?)"?\s*<(.+)>$/.exec(text) ?? [];
    return { name, address };
  })
  .refine(
    ({ address }) => email.safeParse(address).success,
    "must look like club@example.org or The Club <club@example.org>",
  );

export const discordId = z.string().regex(/^\d{1,20}$/, "must be the long number that Discord shows as the id");

export const discordKey = z
  .string()
  .regex(/^[\da-f]{64}$/i, "must be the 64 hexadecimal digits that Discord shows as the public key")
  .transform((hex) => Buffer.from(hex, "hex").toString("base64url"))
  .transform((x) => createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } }));
