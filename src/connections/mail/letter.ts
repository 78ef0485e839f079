import { escape } from "es-toolkit";
import { clip } from "../../common/clip.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Mail } from "../../domain/core/mailer.ts";

const MAX_SUBJECT_LENGTH = 150;

interface Link {
  label: string;
  url: string;
}

/** One that has HTML of its own must have escaped its text. */
export type Paragraph = string | { text: string; html: string };

/** Holds a message as plain text, from which both of its parts are made. */
export interface Letter extends Pick<Mail, "to" | "subject" | "calendar" | "calendarFile"> {
  paragraphs: Paragraph[];
  link: Link;
  unsubscribe?: Link;
  /** This takes the place of its job's id. */
  id?: string;
  /** Notes what became of the message, once that is final. */
  settle?: (tx: Transaction, state: "SENT" | "REFUSED") => Promise<unknown> | undefined;
}

const STYLES = {
  body: "margin:0;padding:24px;background:#f6f2e9;color:#1d2624;font:16px/1.5 system-ui,sans-serif",
  card: "max-width:520px;margin:0 auto;padding:8px 24px;background:#fff;border-radius:12px",
  button: "display:inline-block;padding:10px 18px;border-radius:8px;background:#14665a;color:#fff;text-decoration:none",
  small: "font-size:13px;color:#55605d",
};

function anchor({ label, url }: Link, style: string): string {
  return `<a href="${escape(url)}" style="${style}">${escape(label)}</a>`;
}

function htmlOf(community: string, { paragraphs, link }: Letter, footer: Link[]): string {
  return [
    `<!doctype html><html lang="en"><body style="${STYLES.body}"><div style="${STYLES.card}">`,
    `<h1 style="font-size:20px">${escape(community)}</h1>`,
    ...paragraphs.map((part) => (typeof part === "string" ? `<p>${escape(part)}</p>` : part.html)),
    `<p>${anchor(link, STYLES.button)}</p>`,
    ...footer.map((item) => `<p>${anchor(item, STYLES.small)}</p>`),
    "</div></body></html>",
  ].join("\n");
}

export function mailOf(community: string, letter: Letter): Mail {
  const { to, subject, paragraphs, link, calendar, calendarFile, unsubscribe } = letter;
  const footer = unsubscribe ? [unsubscribe] : [];
  const texts = paragraphs.map((part) => (typeof part === "string" ? part : part.text));
  const links = [link, ...footer].map(({ label, url }) => `${label}:\n${url}`);
  return {
    to,
    calendar,
    calendarFile,
    // A mail program would decode a user's "=?utf-8?…?=" as if it were an encoded word.
    subject: clip(subject, MAX_SUBJECT_LENGTH).replaceAll("=?", "= ?"),
    text: `${[...texts, ...links, community].join("\n\n")}\n`,
    html: htmlOf(community, letter, footer),
    headers: unsubscribe
      ? { "List-Unsubscribe": `<${unsubscribe.url}>`, "List-Unsubscribe-Post": "List-Unsubscribe=One-Click" }
      : {},
  };
}
