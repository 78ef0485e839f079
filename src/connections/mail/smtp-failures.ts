import type { NodemailerError } from "nodemailer";

const LOGIN_REQUIRED = 530;
/** Gmail answers with this once an account has sent its day's share. */
const DAILY_LIMIT = "5.4.5";
/** Of RFC 3463's codes, these name a bad or closed mailbox. 5.1.7 and 5.1.8 are about the sender's address. */
const BAD_MAILBOX = /^5\.(1\.([0-46]|10)|2\.1)$/;
/** A server that gives no such code says it with one of these. */
const NO_SUCH_USER = [501, 550, 551, 553];
/** Postfix and Exim report a refused sender or relay as their answer to the recipient. */
const ABOUT_SENDER = /sender|relay|authenticat|blocked|(black|block)list|spam|limit|quota/i;

function enhancedCodeOf({ response = "" }: NodemailerError): string | undefined {
  return /^\d{3}[ -]#?(\d\.\d{1,3}\.\d{1,3})\b/.exec(response)?.[1];
}

/** Tells whether the address can never get this message. Any other failure may pass, or is the operator's to mend. */
export function isRefusalOfRecipient(thrown: unknown): boolean {
  const error = thrown as NodemailerError;
  const { code, command, response = "", responseCode = 0 } = error;
  // The library itself cannot write the address.
  if (code === "EENVELOPE" && command === "API") return true;
  if (command !== "RCPT TO" && command !== "DATA") return false;
  const enhanced = enhancedCodeOf(error);
  // Postfix calls an unknown user one who is not in its "relay recipient table".
  if (enhanced === "5.1.1") return true;
  if (ABOUT_SENDER.test(response.replaceAll(/\S+@\S+/g, ""))) return false;
  if (enhanced !== undefined) return BAD_MAILBOX.test(enhanced);
  return command === "RCPT TO" && NO_SUCH_USER.includes(responseCode);
}

/**
 * Tells whether every other message would fail as well. A refusal by policy may be of one message alone, which must not
 * hold up the rest.
 */
export function isRefusalOfSender(thrown: unknown): boolean {
  const error = thrown as NodemailerError;
  const { code, command, responseCode = 0 } = error;
  if (code === "EAUTH" || code === "ENOAUTH" || responseCode === LOGIN_REQUIRED) return true;
  return (command === "MAIL FROM" && responseCode >= 500) || enhancedCodeOf(error) === DAILY_LIMIT;
}
