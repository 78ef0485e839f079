import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { keyBy } from "es-toolkit";
import { expect, onTestFinished, test } from "vitest";
import { maintenanceFeature } from "../../src/app/maintenance.feature.ts";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { downloadBackup } from "../support/backups.ts";
import { openNight } from "../support/club.ts";
import { postgresUrl } from "../support/databases.ts";
import { CHANNEL_ID } from "../support/discord-payloads.ts";
import { SEND, startDiscord } from "../support/discord.ts";
import * as op from "../support/generated/operations.ts";
import { account, startHall } from "../support/hall.ts";
import { serveOnLoopback } from "../support/loopback.ts";
import { startPushService } from "../support/push.ts";
import { SITE, startSmtp } from "../support/smtp.ts";

const [smtp, push, discord] = [await startSmtp(), await startPushService(), await startDiscord()];
const statuses = [];
const receiver = await serveOnLoopback((_request, response) => response.writeHead(statuses.shift() ?? 204).end());

const statusesFor = async (admin) => keyBy(await admin.ok(op.Statuses), ({ name }) => name);
const TEST_MAIL = "mutation { sendTestMail }";

function folderIn(parent) {
  const folder = mkdtempSync(join(parent, "guildhall-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("what is off says how to turn it on", async () => {
  const hall = await startHall();
  const admin = await hall.admin();
  expect(await (await hall.player()).outcome(op.Statuses)).toBe("FORBIDDEN");
  expect(await statusesFor(admin)).toMatchObject({
    MAIL: { health: "OFF", advice: expect.stringContaining("GUILDHALL_SMTP_URL") },
    DISCORD_APP: { health: "OFF" },
    DISCORD_WEBHOOK: { health: "OFF" },
    WEBHOOK: { health: "OFF" },
    PUSH: { health: "UNTRIED", advice: null },
    BACKUPS: { health: postgresUrl ? "OFF" : "UNTRIED" },
  });
  expect(await admin.outcome(TEST_MAIL)).toBe("CONFLICT");
});

test("mail fails with its cause and advice, names no address, and recovers by a test", async () => {
  const hall = await startHall(smtp.settings);
  const admin = await hall.admin();
  smtp.refusals.push("550 5.1.1 Unknown", "554 5.7.1 <new@example.org>: Relay access denied");
  await hall.guest.ok(op.SignUp, account());
  await hall.runWorkers();
  expect((await statusesFor(admin)).MAIL.health).toBe("UNTRIED");
  await hall.guest.ok(op.SignUp, account());
  await hall.runWorkers();
  expect((await statusesFor(admin)).MAIL).toMatchObject({
    health: "FAILING",
    lastFailure: expect.stringMatching(/^[^@]*Relay access denied$/),
    advice: expect.stringContaining("may need a login"),
  });

  smtp.refusals.push("down");
  expect((await admin.send(TEST_MAIL)).errors[0].message).toContain("Check the host and the port");
  expect(await admin.ok(TEST_MAIL)).toBe(`${admin.username}@example.org`);
  expect(smtp.received.splice(0)).toMatchObject([{ subject: "A test from Guildhall" }]);
  expect((await statusesFor(admin)).MAIL).toMatchObject({ health: "WORKING", advice: null, lastFailureAt: hall.in(0) });
});

test("a webhook, Discord and push each report how their last use went", async () => {
  const secret = `whsec_${btoa("a secret of thirty-two characters")}`;
  const hall = await startHall({
    ...push.settings,
    ...discord.settings,
    GUILDHALL_PUBLIC_URL: SITE,
    GUILDHALL_WEBHOOK_URL: receiver,
    GUILDHALL_WEBHOOK_SECRET: secret,
  });
  const [admin, ada] = [await hall.admin(), await hall.player()];
  await push.subscribe(ada);
  statuses.push(500, 410);
  discord.channels.set(CHANNEL_ID, { lacks: SEND });
  await admin.ok(op.AddPlayer, { id: (await openNight(admin)).id, playerId: ada.id });
  hall.advance(2000);
  await hall.runWorkers();
  expect(await statusesFor(admin)).toMatchObject({
    PUSH: { health: "WORKING", lastSuccessAt: hall.in(0) },
    WEBHOOK: { health: "FAILING", lastFailure: "status 500", advice: expect.stringContaining("tried again") },
    DISCORD_APP: { health: "FAILING", advice: expect.stringContaining("send messages") },
  });
  discord.channels.set(CHANNEL_ID, { lacks: 0 });
  hall.advance(HOUR);
  await hall.runWorkers();
  expect(await statusesFor(admin)).toMatchObject({
    WEBHOOK: { health: "FAILING", advice: expect.stringContaining("Set a new one") },
    DISCORD_APP: { health: "WORKING" },
  });
});

test("daily backups go to the operator's folder, from which a failure is reported", async () => {
  const folder = join(folderIn(tmpdir()), "backups");
  writeFileSync(folder, "");
  const hall = await startHall({ GUILDHALL_BACKUP_DIR: folder });
  const admin = await hall.admin();
  await expect(hall.runWorkers([maintenanceFeature])).rejects.toThrow("EEXIST");
  expect((await statusesFor(admin)).BACKUPS).toMatchObject({
    health: "FAILING",
    advice: expect.stringContaining("room"),
  });

  rmSync(folder);
  const servers = postgresUrl ? [hall, await hall.twin()] : [hall];
  await Promise.all(servers.map((server) => server.runWorkers([maintenanceFeature])));
  expect(readdirSync(folder)).toEqual(["daily-2027-03-01.jsonl.gz"]);
  expect((await statusesFor(admin)).BACKUPS).toMatchObject({ health: "WORKING", lastSuccessAt: hall.in(0) });
});

test("a month with no copy on another disk is overdue, and a download is one", async () => {
  const hall = await startHall();
  const admin = await hall.admin();
  for (const isOverdue of [false, true]) {
    hall.advance(16 * DAY);
    await hall.runWorkers([maintenanceFeature]);
    expect(await admin.ok(op.Copies)).toEqual({ lastCopiedAt: null, isOverdue });
  }
  await downloadBackup(admin);
  await expect.poll(() => admin.ok(op.Copies)).toEqual({ lastCopiedAt: hall.in(0), isOverdue: false });
});

test.runIf(existsSync("/dev/shm"))("a daily backup on another disk is a copy too", async () => {
  const hall = await startHall({
    GUILDHALL_BACKUP_DIR: folderIn("/dev/shm"),
    ...(!postgresUrl && { GUILDHALL_DATA_DIR: mkdtempSync(join(tmpdir(), "guildhall-test-")) }),
  });
  const admin = await hall.admin();
  await hall.runWorkers([maintenanceFeature]);
  expect((await admin.ok(op.Copies)).lastCopiedAt).toBe(hall.in(0));
});
