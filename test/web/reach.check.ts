import { expect, test } from "vitest";
import { SECOND } from "../../src/common/clock.ts";
import {
  button,
  confirm,
  expectUsable,
  fill,
  link,
  PHONE,
  row,
  section,
  sees,
  useBrowser,
} from "../support/browser.ts";
import { openNight } from "../support/club.ts";
import { discordUser } from "../support/discord-payloads.ts";
import { startDiscord } from "../support/discord.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, startHall, useHallAtItsAddress } from "../support/hall.ts";
import { linkIn, startSmtp, verifiedPlayers } from "../support/smtp.ts";

const [smtp, discord] = [await startSmtp(), await startDiscord()];
const hall = useHallAtItsAddress({ ...smtp.settings, ...discord.settings, GUILDHALL_SIGNUP_CODE: "mellon" });
const open = useBrowser();

test("a member is invited by mail, signs in with Discord, queues by a button there, and is promoted by mail", async () => {
  const [admin, [member]] = [await hall.admin(), await verifiedPlayers(hall, 1)];
  const desk = await open(admin, "/admin/invitations");
  await fill(desk, { Addresses: `Name\tAddress\n"Heron, H." <heron@example.org>; ${member.username}@example.org` });
  await button(desk, "Invite").click();
  await sees(desk, "1 invitation to be mailed");
  await sees(desk, `These have an account already: ${member.username}@example.org.`);
  await row(desk, "heron@example.org").waitFor();
  await expectUsable(desk);

  const user = (discord.user = discordUser("heron", { email: "another@example.org" }));
  const page = await open(hall.guest, linkIn((await smtp.take(hall))[0]), { otherOrigin: discord.url, ...PHONE });
  await sees(page, "Your invitation is for this address");
  await expectUsable(page);
  await link(page, "Continue with Discord").click();
  await sees(page, "You are heron at Discord");
  await sees(page, "Your invitation is for this address");
  await button(page, "Create account").click();
  await sees(page, "Welcome, heron");

  const session = await openNight(admin, { title: "Quiz", capacity: 2 });
  await member.ok(op.Join, session);
  await hall.runWorkers();
  await discord.press(hall, user, discord.postOf(session), "Join waitlist");
  await member.ok(op.Leave, session);
  hall.advance(2 * SECOND);
  const [promotion, ...more] = await smtp.take(hall);
  expect([promotion.recipients, more]).toEqual([["heron@example.org"], []]);
  expect(discord.postOf(session).content).toContain(`Playing: ${admin.username}, heron`);
  await page.goto(linkIn(promotion));
  await button(page, "Leave").waitFor();

  await page.goto(/\S+unsubscribe\S+/.exec(promotion.text)[0]);
  await expectUsable(page);
  await button(page, "Unsubscribe").click();
  await sees(page, "You are unsubscribed");
  await link(page, "your settings").click();
  await page.getByLabel("E-mail: Someone comments").check();
  await button(page, "Save choice").click();
  await sees(page, "Your choice is saved");
  await expectUsable(page);
  expect((await hall.db.mailbox.findFirst({ where: { player: { username: "heron" } } })).kinds).toEqual(["COMMENT"]);
});

test("a member confirms their address, and resets a forgotten password, with no admin", async () => {
  const ada = await hall.player();
  const page = await open(ada, "/");
  await button(page, "Send me a link").click();
  await sees(page, "A link is on its way");
  const phone = await open(hall.guest, linkIn((await smtp.take(hall))[0]), PHONE);
  await fill(phone, { "Username or e-mail": ada.username, Password: PASSWORD });
  await button(phone, "Log in").click();
  await button(phone, "Confirm").waitFor();
  await expectUsable(phone);
  expect((await ada.ok(op.GetAccount)).isEmailVerified).toBe(false);
  await button(phone, "Confirm").click();
  await sees(phone, "The address is confirmed");
  expect(await phone.context().cookies()).toMatchObject([{ name: "guildhall.browser", httpOnly: true }]);

  const guest = await open(hall.guest, "/reset", PHONE);
  await fill(guest, { "Username or e-mail": ada.username });
  await button(guest, "Send me a link").click();
  await sees(guest, "a link is on its way");
  await expectUsable(guest);
  await guest.goto(linkIn((await smtp.take(hall))[0]));
  await link(guest, "Ask for a new link").waitFor();
  await fill(guest, { "New password": " a new password " });
  await button(guest, "Set password").click();
  await sees(guest, `Welcome, ${ada.username}`);
});

test("an admin sees that an invitation's mail was refused, and gets a link to hand out", async () => {
  const desk = await open(await hall.admin(), "/admin/invitations", PHONE);
  await fill(desk, { Addresses: "kim@example.org" });
  await button(desk, "Invite").click();
  const invitation = row(desk, "kim@example.org");
  await sees(invitation, "Not sent yet");
  smtp.refusals.push("550 5.1.1 No such user");
  await hall.runWorkers();
  await sees(invitation, "The mail server refused this address");
  await button(invitation, "Get a link").click();
  const url = await desk.getByLabel("Link for kim@example.org").inputValue();
  await expectUsable(desk);
  await sees(await open(hall.guest, url), "Your invitation is for this address");
});

test("without e-mail an admin hands out the links, and renames or deletes an account", async () => {
  const club = await startHall({ GUILDHALL_SIGNUP_CODE: "mellon" });
  const desk = await open(await club.admin(), "/admin/invitations");
  await fill(desk, { Addresses: "ivy@example.org, jay@example.org" });
  await button(desk, "Invite").click();
  const [ivy, jay] = (await desk.getByLabel("Invitation links").inputValue()).match(/http\S+/g);
  await button(row(desk, "jay@example.org"), "Withdraw").click();
  await confirm(desk, "Withdraw");
  await row(desk, "jay@example.org").waitFor({ state: "detached" });
  await sees(await open(club.guest, jay), "This invitation has been used, withdrawn");

  const page = await open(club.guest, ivy);
  await sees(page, "Your invitation is for this address");
  await fill(page, { Name: "Rude", Username: "rude", Password: PASSWORD });
  await button(page, "Create account").click();
  await sees(page, "Welcome, Rude");

  await link(desk, "Members").click();
  const members = section(desk, "Members");
  await button(row(members, "rude"), "Manage").click();
  await fill(desk.getByRole("dialog"), { Name: "Ivy", Username: "ivy" });
  await confirm(desk, "Save");
  await desk.getByRole("dialog").waitFor({ state: "detached" });
  await button(row(members, "ivy"), "Manage").click();
  await confirm(desk, "Delete the account");
  await button(desk.getByRole("dialog", { name: /^Delete the account of ivy/ }), "Delete the account").click();
  await row(members, "ivy").waitFor({ state: "detached" });
  expect(await club.db.player.count()).toBe(1);
});
