import { expect, test } from "vitest";
import { digest } from "../../src/common/secrets.ts";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { useUpgradedHall } from "../support/old-tables.ts";
import { startSmtp } from "../support/smtp.ts";

const [NOW, LATER] = ["'2027-03-01T12:00Z'", "'2027-03-09T12:00Z'"];

/** This is how 0.2.0 stored two players, of whom Ada is verified, and the mail that was waiting. */
const STORED = `
  INSERT INTO players (name, "nameSearch", username, "usernameKey", "usernameSearch", email, "emailKey", "showsEmail", role, "timeZone", "createdAt")
    SELECT n, n, n, n, n, n || '@example.org', n || '@example.org', false, 'MEMBER', 'UTC', ${NOW} FROM unnest('{ada,bob}'::text[]) n;
  INSERT INTO passwords ("playerId", hash) VALUES (1, 'unused');
  INSERT INTO mailboxes VALUES (1, true, '{SEATED}', 'key');
  INSERT INTO identities ("playerId", provider, issuer, subject, label) VALUES (1, 'oidc', 'https://id.example.org/', 'a', 'ada');
  INSERT INTO tokens ("playerId", hash, name, "isReadOnly", "createdAt", "expiresAt") VALUES
    (1, '${digest("here")}', NULL, false, ${NOW}, ${LATER}), (1, '${digest("there")}', NULL, false, ${NOW}, ${LATER}),
    (1, '${digest("bot")}', 'Bot', false, ${NOW}, NULL);
  INSERT INTO email_codes (hash, purpose, "playerId", "expiresAt") VALUES
    ('${digest("of ada")}', 'RESET', 1, ${LATER}), ('${digest("of bob")}', 'RESET', 2, ${LATER});
  INSERT INTO invitations (email, "emailKey", "expiresAt") SELECT n, n, ${LATER} FROM unnest('{cy@example.org,dee@example.org}'::text[]) n;
  INSERT INTO games (identity, name, "nameSearch", "genreIds", "createdAt") VALUES ('go', 'Go', 'go', '{}', ${NOW});
  INSERT INTO sessions ("gameId", "ownerId", "startsAt", "endsAt", date, "timeZone", capacity, "createdAt")
    SELECT 1, 2, ${LATER}, '2027-03-09T15:00Z', '2027-03-09', 'UTC', 4, ${NOW} FROM generate_series(1, 2);
  INSERT INTO participants ("sessionId", "playerId", status) VALUES (1, 1, 'SEATED'), (2, 1, 'SEATED');
  INSERT INTO notifications ("playerId", kind, text, "sessionId", "createdAt") VALUES
    (1, 'SEATED', 'You have a seat.', 1, ${NOW}), (1, 'SEATED', 'You had this by mail.', 2, ${NOW});
  INSERT INTO jobs (queue, "runAt", attempts, payload) VALUES
    ('mail', ${NOW}, 0, '{"type":"invitation","id":"a","invitationId":1}'),
    ('mail', ${NOW}, 439, '{"type":"notification","id":"b","playerId":1,"notificationId":1,"kinds":["SEATED"],"hostId":2,"dateIds":[1],"dropped":[]}'),
    ('mail', ${NOW}, 0, '{"type":"verify","id":"c","playerId":2}')`;

const smtp = await startSmtp();
const hall = useUpgradedHall({ "0016": (client) => client.query(STORED) }, smtp.settings);
const ada = new Client(hall, "here");

test("the mail that 0.2.0 queued is sent, by priority, and an event that it mailed is withdrawn", async () => {
  const states = async () =>
    (await hall.db.invitation.findMany({ orderBy: { id: "asc" } })).map((row) => row.mailState);
  expect(await states()).toEqual(["QUEUED", null]);
  const mails = await smtp.take(hall);
  expect(mails.map(({ messageId }) => messageId)).toEqual(["c", "b", "a"].map((id) => `<${id}@example.org>`));
  expect([mails[1].subject, mails[1].raw]).toEqual(["You have a seat.", expect.stringContaining("method=REQUEST")]);
  expect(await states()).toEqual(["SENT", null]);
  await ada.ok(op.Leave, { id: "2" });
  expect(await smtp.take(hall)).toMatchObject([{ raw: expect.stringContaining("method=CANCEL") }]);
});

test("a reset link that went to an unverified address is dead", async () => {
  const pending = (code) => hall.guest.ok(op.PendingReset, { code });
  expect([await pending("of ada"), await pending("of bob")]).toMatchObject([{ username: "ada" }, null]);
});

test("a login of unknown origin ends with any identity that may have made it", async () => {
  await ada.ok(op.UnlinkIdentity, { id: "1" });
  const outcomes = ["here", "there", "bot"].map((token) => new Client(hall, token).outcome(op.Me));
  expect(await Promise.all(outcomes)).toEqual(["OK", "UNAUTHENTICATED", "OK"]);
});
