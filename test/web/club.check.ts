import { expect, test } from "vitest";
import { downloadBackup } from "../support/backups.ts";
import { button, choose, confirm, fill, link, PHONE, row, section, sees, useBrowser } from "../support/browser.ts";
import { openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, startHall, useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();

test("an admin sets the club up from the checklist, and approves a newcomer", async () => {
  const own = await startHall();
  const page = await open(await own.admin(), "/", PHONE);
  await link(page, "Name your club").click();
  await fill(page, { Name: "The Meeples", Description: "We play on **Fridays**." });
  await button(section(page, "The club"), "Save").click();
  await sees(page, "The settings are saved.");
  await page.getByLabel("The arcade").uncheck();
  await button(section(page, "What the club uses"), "Save").click();
  await link(page, "Joining").click();
  await page.getByLabel("Who may join").selectOption("APPROVAL");
  await button(page, "Save").click();
  await expect.poll(async () => (await own.guest.ok("{ about { joinPolicy } }")).joinPolicy).toBe("APPROVAL");

  const guest = await open(own.guest, "/");
  await sees(guest, "We play on Fridays.");
  await guest
    .getByRole("main")
    .getByRole("link", { name: /Sign up|Ask to join/ })
    .click();
  await fill(guest, {
    Name: "Nia",
    Username: "nia",
    "E-mail": "nia@example.org",
    Password: PASSWORD,
    "A word to the admins": "I am new in town.",
  });
  await button(guest, "Create account").click();
  await sees(guest, "You have asked to join");

  await link(page, "Members").click();
  await button(row(page, "I am new in town."), "Approve").click();
  await sees(guest, "Welcome, Nia");
  await link(guest, "Quests").waitFor();
  expect(await link(guest, "Arcade").count()).toBe(0);
});

test("an announcement tells its reach first, and appears on an open page", async () => {
  const [host, ada, bob] = await hall.players(3);
  const night = await openNight(host);
  await ada.ok(op.Join, night);
  const [page, onlooker] = [await open(host, `/sessions/${night.id}`), await open(bob, `/sessions/${night.id}`)];
  await choose(page, "Write to its players");
  await sees(page, "It reaches 1 member");
  await fill(page, { Title: "Bring a mug", Text: "The kitchen has none.", "Pin it until": "2027-03-05" });
  await confirm(page, "Send");
  await sees(onlooker, "The kitchen has none.");
  await sees(await open(ada, "/"), "Bring a mug");
});

test("a reported session is taken down along with its owner", async () => {
  const [troll, ada] = [await hall.player("troll"), await hall.player()];
  const night = await openNight(troll, { title: "Rude words" });
  const page = await open(ada, `/sessions/${night.id}`);
  await choose(page, "Report");
  await fill(page, { "What is wrong?": "The title." });
  await confirm(page, "Send to the admins");
  await sees(page, "The admins have your report.");

  const admin = await open(await hall.admin(), "/admin/reports");
  await button(row(admin, "Rude words"), /^Manage/).click();
  await button(admin, "Suspend").click();
  await sees(admin, "Coming sessions: 1");
  await admin.getByLabel("Also remove what they put up").check();
  await button(admin.getByRole("dialog", { name: /^Suspend/ }), "Suspend").click();
  await sees(page, "An admin has taken it down.");
  expect(await page.getByText("Rude words").count()).toBe(0);
});

test("a new server restores a backup, after refusing a damaged one", async () => {
  const admin = await hall.admin();
  const backup = Buffer.from(await downloadBackup(admin));
  const page = await open((await startHall()).guest, "/");
  await page.getByRole("link", { name: /restore a backup/i }).click();
  for (const [buffer, outcome] of [
    [backup.subarray(0, backup.length / 2), "Nothing was changed."],
    [backup, "The club is restored."],
  ]) {
    await page.getByLabel("Backup").setInputFiles({ name: "club.jsonl.gz", mimeType: "application/gzip", buffer });
    await button(page, "Restore").click();
    await sees(page, outcome);
  }
});
