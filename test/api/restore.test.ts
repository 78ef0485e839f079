import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { downloadBackup } from "../support/backups.ts";
import { Client } from "../support/client.ts";
import { openNight } from "../support/club.ts";
import { postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { account, PASSWORD, startHall, useHall } from "../support/hall.ts";

const former = useHall();
let admin, night, backup;
beforeAll(async () => {
  admin = await former.admin();
  await admin.ok(op.UpdateClub, { input: { name: "The Old Club" } });
  night = await openNight(admin, { title: "Quiz" });
  backup = await downloadBackup(admin);
});

async function restore(hall, body, headers = {}) {
  const response = await hall.guest.fetch("/restore", { method: "POST", body, headers });
  const { errors, name } = await response.json();
  return errors ? `${errors[0].extensions.reason}: ${errors[0].message}` : name;
}

/** This prepares statements that name the types which a restore replaces. */
async function warmUp(hall) {
  await new Client(hall, "unknown").send(op.Me);
  await hall.guest.send(op.LogIn, { login: "nobody", password: PASSWORD });
  return (await hall.guest.ok("{ about { isNew } }")).isNew;
}

async function expectRestored(hall) {
  const { token } = await hall.guest.ok(op.LogIn, { login: admin.username, password: PASSWORD });
  const member = new Client(hall, token);
  expect((await member.ok(op.GetSession, night)).title).toBe("Quiz");
  expect([await member.outcome(op.StartMaze), await member.outcome(op.PostComment, night)]).toEqual(["OK", "OK"]);
  await hall.runWorkers();
}

test("an empty server takes a backup while it runs, and then no other", async () => {
  const hall = await startHall();
  const servers = postgresUrl ? [hall, await hall.twin()] : [hall];
  for (const server of servers) expect(await warmUp(server)).toBe(true);
  expect(await restore(hall, backup)).toBe("The Old Club");
  for (const server of servers) {
    await expect.poll(async () => (await server.guest.ok(op.About)).name).toBe("The Old Club");
    await expectRestored(server);
  }
  expect(await warmUp(hall)).toBe(false);
  expect(await restore(hall, backup)).toMatch(/^CLUB_EXISTS/);
});

test("it needs the setup code wherever the first sign-up does", async () => {
  const exposed = await startHall({ GUILDHALL_PUBLIC_URL: "https://club.example.org" });
  for (const headers of [{}, { "setup-code": "guess" }])
    expect(await restore(exposed, backup, headers)).toMatch(/^WRONG_CODE/);
  expect(await restore(await startHall(), backup, { origin: "https://elsewhere.example" })).toMatch(/^WRONG_CODE/);
  expect(await restore(exposed, backup, { "setup-code": exposed.app.setupCode })).toBe("The Old Club");
});

test("a damaged file changes nothing", async () => {
  const hall = await startHall({ GUILDHALL_PUBLIC_URL: "https://club.example.org" });
  const text = String(gunzipSync(backup));
  await warmUp(hall);
  for (const [body, cause] of [
    ["", "is damaged, or is not a Guildhall backup"],
    ["Name,Email", "is damaged, or is not a Guildhall backup"],
    [backup.subarray(0, -200), "is damaged"],
    [gzipSync(text.replace(/\n\[.*/, "")), "some of its rows are missing"],
    [gzipSync(text.replace('"ADMIN"', '"KING"')), "KING"],
    [
      gzipSync(
        text.replace('"pluginMigrations":[]', '"pluginMigrations":[{"plugin":"x","name":"1","script":"SELECT"}]'),
      ),
      "plug-ins",
    ],
  ]) {
    const refusal = await restore(hall, body, { "setup-code": hall.app.setupCode });
    expect(refusal).toMatch(new RegExp(`^UNREADABLE_FILE: [^/]*${cause}.* Nothing was changed\\.$`));
  }
  expect(await hall.guest.outcome(op.SignUp, account({ code: hall.app.setupCode }))).toBe("OK");
});

test.each(["0.1.0", "0.2.0"])("a backup of %s comes up to date on the way", async (release) => {
  const hall = await startHall();
  expect(await restore(hall, readFileSync(`test/fixtures/releases/${release}/backup.jsonl.gz`))).toBe("Guildhall");
  expect(await hall.db.player.count({ where: { usernameSkeleton: null } })).toBe(0);
  expect(await hall.guest.outcome(op.LogIn, { login: "wren", password: "roll-for-initiative" })).toBe("OK");
});
