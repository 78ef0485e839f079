import type { NodemailerError, SendMailOptions } from "nodemailer";
import { SECOND } from "../../common/clock.ts";
import { isLoopback } from "../../common/loopback.ts";
import type { Mail, Mailer } from "../core/mailer.ts";

export interface SmtpSettings {
  url: string;
  from: Mailer["from"];
}

const LOGIN_REQUIRED = 530;

/** The library would wait for minutes, and so outlast a job's lease. */
const TIMEOUTS = {
  dnsTimeout: 10 * SECOND,
  connectionTimeout: 10 * SECOND,
  greetingTimeout: 10 * SECOND,
  socketTimeout: 15 * SECOND,
};

/** Mail that leaves this machine must be encrypted. A local server rarely has a certificate that could be checked. */
function defaultEncryption({ hostname, searchParams }: URL): {
  requireTLS?: true;
  tls?: { rejectUnauthorized: false };
} {
  if (searchParams.has("requireTLS") || searchParams.has("ignoreTLS")) return {};
  return isLoopback(hostname) ? { tls: { rejectUnauthorized: false } } : { requireTLS: true };
}

function optionsOf({ to, calendar, headers = {}, ...rest }: Mail): SendMailOptions {
  const lines = Object.entries({ "Auto-Submitted": "auto-generated", ...headers });
  return {
    ...rest,
    // As an object, the address is not parsed as a list.
    to: { name: "", address: to },
    // Some mail programs cannot read an unsubscribe address that is folded onto a line of its own.
    headers: Object.fromEntries(lines.map(([name, value]) => [name, { prepared: true, value }])),
    ...(calendar && { icalEvent: { ...calendar, filename: "session.ics" } }),
  };
}

export async function createSmtpMailer({ url, from }: SmtpSettings): Promise<Mailer> {
  // A server that sends no mail never loads the library.
  const { createTransport } = await import("nodemailer");
  const transport = createTransport({ url, ...TIMEOUTS, ...defaultEncryption(new URL(url)) }, { from });
  return { from, send: async (mail) => void (await transport.sendMail(optionsOf(mail))) };
}

/** Tells whether this one message is refused for good. A refused login or sender is the operator's to mend. */
export function isUndeliverable(error: unknown): boolean {
  const { code, command, responseCode } = error as NodemailerError;
  if (code !== "EENVELOPE" && code !== "EMESSAGE") return false;
  return command !== "MAIL FROM" && responseCode !== LOGIN_REQUIRED && (responseCode ?? 500) >= 500;
}
