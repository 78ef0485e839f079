import { readConfig } from "../app/config.ts";
import { messageOf, SetupError } from "../common/errors.ts";
import { adviceOnMail, testMailOf } from "../connections/mail/mail-status.ts";
import { createSmtpMailer } from "../connections/mail/smtp.ts";
import { email } from "../domain/players/player-fields.ts";
import { readEnvironment } from "./read-environment.ts";

/** It needs no database, so it also runs beside a server. */
export async function testMailCommand(address: string): Promise<void> {
  const { smtp, settings } = readConfig(await readEnvironment());
  if (!smtp)
    throw new SetupError("E-mail is off. Set GUILDHALL_SMTP_URL, GUILDHALL_MAIL_FROM and GUILDHALL_PUBLIC_URL.");
  const { data: to } = email.safeParse(address);
  if (!to) throw new SetupError(`${address} is not an address such as ada@example.org.`);
  await (await createSmtpMailer(smtp, settings)).send(testMailOf(settings, to)).catch((error: unknown) => {
    throw new SetupError(`${adviceOnMail(error)}\nThe cause: ${messageOf(error)}`);
  });
  console.log(`The mail server took a message for ${to}. If it does not arrive, look among the spam.`);
}
