import type { NodemailerError } from "nodemailer";
import { messageOf } from "../../common/errors.ts";
import type { Mail } from "../../domain/core/mailer.ts";
import type { OutsideService } from "../../domain/core/outside-services.ts";
import type { Settings } from "../../domain/core/services.ts";
import { mailOf } from "./letter.ts";
import { isRefusalOfRecipient } from "./smtp-failures.ts";

const TLS_ADVICE =
  "Encryption failed. Use smtps:// for port 465 and smtp:// for 587, and the host name that is on the certificate. For a trusted relay with no TLS or no valid certificate, use smtp:// and add ?requireTLS=false.";

export function adviceOnMail(error: unknown): string {
  const { code, command } = error as NodemailerError;
  if (code === "EAUTH" || code === "ENOAUTH")
    return "The mail server refused the login. Check the user and the password in GUILDHALL_SMTP_URL, where % is written as %25.";
  if (command === "MAIL FROM")
    return "The mail server refused the sender. Check GUILDHALL_MAIL_FROM, and whether GUILDHALL_SMTP_URL needs a login.";
  if (isRefusalOfRecipient(error)) return "The mail server refused the recipient. Check the address.";
  if (command === "RCPT TO" || command === "DATA")
    return "The mail server refused the message. It may need a login, be at its limit, or not let this account send as GUILDHALL_MAIL_FROM.";
  if (code === "ETLS" || /certificate|SSL|TLS/.test(messageOf(error))) return TLS_ADVICE;
  return "The mail server did not answer. Check the host and the port in GUILDHALL_SMTP_URL, and that no firewall blocks them.";
}

export const MAIL: OutsideService = {
  name: "MAIL",
  label: "E-mail",
  purpose: "It brings news of seats, announcements, invitations and new passwords.",
  isOn: ({ mailer }) => mailer !== null,
  setUp: "Whoever runs the server sets GUILDHALL_SMTP_URL, GUILDHALL_MAIL_FROM and GUILDHALL_PUBLIC_URL.",
  adviceFor: (error) => (isRefusalOfRecipient(error) ? null : adviceOnMail(error)),
};

export function testMailOf({ name, publicUrl }: Settings, to: string): Mail {
  return mailOf(name, {
    to,
    subject: `A test from ${name}`,
    paragraphs: ["E-mail works. Check that the link below leads to your site."],
    link: { label: "Open the site", url: `${publicUrl}/` },
  });
}
