import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { afterAll } from "vitest";
import { markEmailVerified } from "../../src/domain/players/mailbox.ts";
import type { Hall } from "./hall.ts";

export const SITE = "https://club.example.org";

export type Received = ParsedMail & { recipients: string[]; greeting: string; raw: string };

/** A refusal is a code, or a whole reply such as "550 5.1.1 Unknown". */
type Refusal = number | string;

function refuse(reply: Refusal) {
  const [, code, text] = /^(\d+) ?(.*)/.exec(String(reply));
  return Object.assign(new Error(text || "Not now"), { responseCode: Number(code) });
}

/**
 * A real SMTP server for a file's tests. Each of `refusals` answers one recipient, and "down" drops a connection. Each of
 * `dataRefusals` answers one message, and `beforeAccepting` holds back the answer to one that has arrived.
 */
export async function startSmtp(options = {}) {
  const smtp = {
    url: "",
    received: [] as Received[],
    refusals: [] as Refusal[],
    dataRefusals: [] as Refusal[],
    beforeAccepting: null as (() => Promise<unknown>) | null,
    attempts: 0,
  };
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    logger: false,
    onConnect(_session, done) {
      smtp.attempts++;
      done(smtp.refusals[0] === "down" && smtp.refusals.shift() ? refuse(421) : null);
    },
    onRcptTo: (_address, _session, done) => done(smtp.refusals.length > 0 ? refuse(smtp.refusals.shift()) : null),
    async onData(stream, { envelope, hostNameAppearsAs: greeting }, done) {
      const raw = await buffer(stream);
      if (smtp.dataRefusals.length > 0) return done(refuse(smtp.dataRefusals.shift()));
      const recipients = envelope.rcptTo.map(({ address }) => address);
      smtp.received.push({ ...(await simpleParser(raw)), recipients, greeting, raw: String(raw) });
      await smtp.beforeAccepting?.();
      done();
    },
    ...options,
  }).on("error", () => undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => void server.close());
  smtp.url = `smtp://127.0.0.1:${server.server.address().port}`;

  return Object.assign(smtp, {
    settings: {
      GUILDHALL_SMTP_URL: smtp.url,
      GUILDHALL_MAIL_FROM: "The Club <club@example.org>",
      GUILDHALL_PUBLIC_URL: SITE,
    },
    /** Sends what is due, and returns all that has arrived since the last call. */
    async take(hall: Hall) {
      await hall.runWorkers();
      return smtp.received.splice(0);
    },
  });
}

export const linkIn = (mail: Received) => /https?:\S+/.exec(mail.text)[0];
export const codeIn = (mail: Received) => new URL(linkIn(mail)).hash.slice(1);

export async function verifiedPlayers(hall: Hall, count: number) {
  const players = await hall.players(count);
  for (const { id } of players) await markEmailVerified(hall.db, hall.app.services, Number(id));
  return players;
}
