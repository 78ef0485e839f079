import { isIPv4 } from "node:net";
import type { SendMailOptions } from "nodemailer";
import { MINUTE, SECOND } from "../../common/clock.ts";
import { isLoopback } from "../../common/loopback.ts";
import type { Mail, Mailer } from "../../domain/core/mailer.ts";
import type { Settings } from "../../domain/core/services.ts";

export interface SmtpSettings {
  url: string;
  /** With no name, mail comes from the club's. */
  from: Mailer["from"];
  publicUrl: string;
}

const TIMEOUTS = {
  dnsTimeout: 10 * SECOND,
  connectionTimeout: 10 * SECOND,
  greetingTimeout: 30 * SECOND,
  // RFC 5321 gives a server this long to accept a message. Hanging up sooner would send it again.
  socketTimeout: 10 * MINUTE,
};

/**
 * Mail that leaves this machine must be encrypted. Where plain text is allowed, a certificate that cannot be checked is no
 * worse, and a local server rarely has another.
 */
function defaultEncryption({ protocol, hostname, searchParams }: URL): {
  requireTLS?: true;
  tls?: { rejectUnauthorized: false };
} {
  const unchecked = { tls: { rejectUnauthorized: false } } as const;
  if (protocol === "smtp:" && searchParams.get("requireTLS") === "false") return unchecked;
  if (searchParams.has("requireTLS") || searchParams.has("ignoreTLS")) return {};
  return isLoopback(hostname) ? unchecked : { requireTLS: true };
}

/** On a machine with no dot in its name, the library would greet as `[127.0.0.1]`, which some relays refuse. */
function greetingOf({ hostname }: URL): string {
  return isIPv4(hostname) ? `[${hostname}]` : hostname.replace("[", "[IPv6:");
}

function optionsOf({ to, calendar, calendarFile, headers = {}, ...rest }: Mail): SendMailOptions {
  const lines = Object.entries({ "Auto-Submitted": "auto-generated", ...headers });
  return {
    ...rest,
    // As an object, the address is not parsed as a list.
    to: { name: "", address: to },
    // Some mail programs cannot read an unsubscribe address that is folded onto a line of its own.
    headers: Object.fromEntries(lines.map(([name, value]) => [name, { prepared: true, value }])),
    ...(calendar && { icalEvent: { ...calendar, filename: "session.ics" } }),
    // As text/calendar, a mail program might take it for the invitation.
    attachments: calendarFile && [{ filename: "dates.ics", contentType: "application/ics", content: calendarFile }],
  };
}

export async function createSmtpMailer({ url, from, publicUrl }: SmtpSettings, settings: Settings): Promise<Mailer> {
  // A server that sends no mail never loads the library.
  const { createTransport } = await import("nodemailer");
  const name = greetingOf(new URL(publicUrl));
  const transport = createTransport({ url, name, ...TIMEOUTS, ...defaultEncryption(new URL(url)) });
  const sender = (): Mailer["from"] => ({ name: from.name || settings.name, address: from.address });
  return {
    get from() {
      return sender();
    },
    send: async (mail) => void (await transport.sendMail({ ...optionsOf(mail), from: sender() })),
  };
}
