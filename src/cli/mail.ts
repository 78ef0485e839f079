import type { NodemailerError } from "nodemailer";
import { readConfig } from "../app/config.ts";
import { messageOf, SetupError } from "../common/errors.ts";
import { mailOf } from "../connections/mail/letter.ts";
import { isRefusalOfRecipient } from "../connections/mail/smtp-failures.ts";
import { createSmtpMailer } from "../connections/mail/smtp.ts";
import { email } from "../domain/players/player-fields.ts";
import { readEnvironment } from "./read-environment.ts";

const TLS_ADVICE =
  "Encryption failed. Use smtps:// for port 465 and smtp:// for 587, and the host name that is on the certificate. For a trusted relay with no TLS or no valid certificate, use smtp:// and add ?requireTLS=false.";

function adviceFor(error: unknown): string {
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

/** It needs no database, so it also runs beside a server. */
export async function testMailCommand(address: string): Promise<void> {
  const { smtp, settings } = readConfig(await readEnvironment());
  if (!smtp)
    throw new SetupError("E-mail is off. Set GUILDHALL_SMTP_URL, GUILDHALL_MAIL_FROM and GUILDHALL_PUBLIC_URL.");
  const { data: to } = email.safeParse(address);
  if (!to) throw new SetupError(`${address} is not an address such as ada@example.org.`);
  const mail = mailOf(settings.name, {
    to,
    subject: `A test from ${settings.name}`,
    paragraphs: ["E-mail works. Check that the link below leads to your site."],
    link: { label: "Open the site", url: `${settings.publicUrl}/` },
  });
  await (await createSmtpMailer(smtp)).send(mail).catch((error: unknown) => {
    throw new SetupError(`${adviceFor(error)}\nThe cause: ${messageOf(error)}`);
  });
  console.log(`The mail server took a message for ${to}. If it does not arrive, look among the spam.`);
}
