import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  button,
  choose,
  confirm,
  expectUsable,
  fill,
  link,
  PHONE,
  pick,
  row,
  section,
  sees,
  unfoldRoster,
  useBrowser,
} from "../support/browser.ts";
import { useHall } from "../support/hall.ts";

const hall = useHall({ GUILDHALL_TIME_ZONE: "Europe/Berlin" });
const open = useBrowser();
const LATER = "Also the later sessions";

const wallTime = (instant: string | Date) =>
  new Date(instant).toLocaleString("sv", { timeZone: "Europe/Berlin" }).slice(5, 16);
const stored = (title: string) => hall.db.session.findMany({ where: { title }, orderBy: { id: "asc" } });

async function inviteLinkOf(page: Page) {
  await button(page, "Share").click();
  const url = await page.getByRole("textbox", { name: "Invite link" }).inputValue();
  await confirm(page, "Close");
  return url;
}

function previewed(page: Page) {
  const times = page.getByRole("list", { name: "Preview" }).locator("time");
  return expect.poll(async () => (await times.evaluateAll((all) => all.map((time) => time.dateTime))).map(wallTime));
}

test("the later sessions get what was edited, and the preview shows each change", async () => {
  // The browser is in another zone than the club, whose clocks change on 28 March.
  const page = await open(await hall.player(), "/sessions/new", { timezoneId: "America/New_York" });
  await fill(page, { Title: "Thursdays", Date: "2027-03-11", Time: "19:00" });
  await sees(page, /In Europe\/Berlin\. For you that is .*13:00/);
  await page.getByLabel("Repeat").selectOption("Weekly");
  await fill(page, { "Number of sessions": "4" });
  await previewed(page).toEqual(["03-11 19:00", "03-18 19:00", "03-25 19:00", "04-01 19:00"]);
  await expectUsable(page);
  await button(page, "Create series").click();
  await link(page, "All its dates").waitFor();
  const dates = await stored("Thursdays");
  const starts = async () => (await stored("Thursdays")).map(({ startsAt }) => wallTime(startsAt));

  async function edit(index: number, values: Record<string, string>, ...boxes: string[]) {
    await page.goto(`/sessions/${dates[index].id}`);
    await button(page, "Edit").click();
    await fill(page, values);
    for (const box of boxes) await page.getByLabel(box).check();
  }
  async function save() {
    await confirm(page, "Save");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }

  await edit(2, { Time: "20:00" });
  await save();
  await edit(1, { Time: "20:00" }, LATER);
  const atEight = ["03-11 19:00", "03-18 20:00", "03-25 20:00", "04-01 20:00"];
  await previewed(page).toEqual(atEight.slice(1));
  await sees(page, "in the series' zone, Europe/Berlin");
  await expectUsable(page);
  await save();
  expect(await starts()).toEqual(atEight);

  await edit(1, { Date: "2027-03-19" });
  await save();
  await edit(1, { Date: "2027-03-18" }, LATER);
  await save();
  expect(await starts()).toEqual(atEight);

  // Earlier edits of one date spread only when the host asks for that.
  await edit(2, { Date: "2027-03-26", Description: "Cake" });
  await save();
  await edit(2, { Place: "Upstairs" }, LATER);
  await previewed(page).toEqual(["03-26 20:00", "04-01 20:00"]);
  await sees(page, "This changes the place of 1 other date.");
  await save();
  expect((await starts()).slice(2)).toEqual(["03-26 20:00", "04-01 20:00"]);
  const last = async () => (await stored("Thursdays"))[3];
  expect(await last()).toMatchObject({ location: "Upstairs", description: null, visibility: "PUBLIC" });
  await edit(2, {}, LATER, "Line up their days", "other details too");
  await sees(page, /moved from Thu.* 1 Apr/);
  await sees(page, "This changes the description of 1 other date.");
  await save();
  expect((await starts()).slice(2)).toEqual(["03-26 20:00", "04-02 20:00"]);
  expect(await last()).toMatchObject({ description: "Cake", visibility: "PUBLIC" });

  // A private date's details are never offered to public ones.
  await edit(2, {}, "Private");
  await save();
  await edit(2, {}, LATER);
  await sees(page, "This date is private, but others are public.");
  expect(await page.getByLabel("other details too").count()).toBe(0);

  // The first date is postponed past the second, and the third is private.
  await edit(0, { Date: "2027-03-20" });
  await save();
  const postponed = await starts();
  await edit(0, { Place: "Garden" }, LATER);
  await previewed(page).toEqual(["03-20 19:00", "03-26 20:00", "04-02 20:00"]);
  await save();
  expect(await starts()).toEqual(postponed);
  expect((await stored("Thursdays")).map(({ location, visibility }) => `${location} ${visibility}`)).toEqual([
    "Garden PUBLIC",
    "null PUBLIC",
    "Garden PRIVATE",
    "Garden PUBLIC",
  ]);
  await edit(0, { Time: "18:00" }, LATER);
  await previewed(page).toEqual(["03-20 18:00", "03-27 18:00", "04-03 18:00", "04-10 18:00"]);
  await sees(page, /moved from Thu.* 18 Mar/);

  await hall.db.series.update({ where: { publicId: dates[0].seriesId }, data: { unit: null } });
  await edit(2, { Time: "21:00" }, LATER);
  await sees(page, "This series has no rule");
  await save();
  expect((await starts()).slice(2)).toEqual(["03-26 21:00", "04-02 21:00"]);
});

test("one link makes a regular of a private monthly series, which its host extends and keeps in order", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const host = await open(ada, "/sessions/new", { timezoneId: "Europe/Berlin" });
  await fill(host, { Title: "Campaign", Date: "2027-03-31", Time: "19:00" });
  await host.getByLabel("Private").check();
  await host.getByLabel("Repeat").selectOption("Monthly");
  const rules = () => expect.poll(() => host.getByLabel("Each month").locator("option").allTextContents());
  await rules().toEqual(["on day 31, in months that have one", "on the last Wednesday", "on the last day"]);
  await host.getByLabel("Each month").selectOption("on the last day");
  await fill(host, { Date: "2027-03-11", "Number of sessions": "3" });
  await rules().toEqual(["on day 11", "on the second Thursday"]);
  await previewed(host).toEqual(["03-11 19:00", "04-11 19:00", "05-11 19:00"]);
  await host.getByLabel("Each month").selectOption("on the second Thursday");
  await previewed(host).toEqual(["03-11 19:00", "04-08 19:00", "05-13 19:00"]);
  await button(host, "Create series").click();

  // The link of one date leads no further.
  const visitor = await open(cy, await inviteLinkOf(host));
  await button(visitor, "Join").waitFor();
  await expectUsable(visitor);
  expect(await visitor.getByText(/All its dates|Become a regular/).count()).toBe(0);

  await link(host, "All its dates").click();
  await sees(host, "Every month on the second Thursday, at 19:00");
  const invitation = await inviteLinkOf(host);

  const member = await open(bob, invitation, PHONE);
  await link(member, "All its dates").click();
  await link(member, /8 Apr/).click();
  await button(member, "Maybe").click();
  await member.getByRole("button", { name: "Maybe", pressed: true }).waitFor();
  await button(member, "Become a regular").click();
  await unfoldRoster(member);
  await row(section(member, "Players"), bob.username).waitFor();
  await link(member, "All its dates").click();
  await expect.poll(() => row(member, "Seated").count()).toBe(3);
  await button(row(member, "8 Apr"), "Leave").click();
  await button(row(member, "8 Apr"), "Join").waitFor();
  await sees(member, "You are a regular");
  await expectUsable(member);

  await button(host, "Add a regular").click();
  await pick(host, "Member", cy.username);
  await confirm(host, "Add");
  await button(host, "Add dates").click();
  await fill(host, { "Number of sessions": "2" });
  await previewed(host).toEqual(["06-10 19:00", "07-08 19:00"]);
  await confirm(host, "Add");
  await sees(row(host, "8 Jul"), "3 of 4 seats taken");
  await expectUsable(host);
  await button(host, "Share").click();
  await button(host, "Replace the link").click();
  await button(host.getByRole("dialog", { name: "Replace the invite link?" }), "Replace the link").click();
  await expect.poll(() => host.getByRole("textbox", { name: "Invite link" }).inputValue()).not.toBe(invitation);
  await confirm(host, "Close");
  await button(row(section(host, "Regulars"), cy.username), "Drop").click();
  await confirm(host, "Drop");
  await sees(row(host, "8 Jul"), "2 of 4 seats taken");

  await link(host, /13 May/).click();
  await choose(row(section(host, "Players"), bob.username), "Remove");
  await host.getByLabel(LATER).check();
  const codes = async () => {
    const where = { id: (await stored("Campaign"))[2].id };
    const { inviteCode, series } = await hall.db.session.findUnique({ where, include: { series: true } });
    return [inviteCode, series.inviteCode];
  };
  const known = await codes();
  await host.getByLabel("Replace the invite link, also that of the series").check();
  await confirm(host, "Remove");
  await sees(host, "1 of 4 seats taken");
  await expect.poll(async () => (await codes()).filter((code) => known.includes(code))).toEqual([]);
  await link(host, "All its dates").click();
  await sees(row(host, "8 Jul"), "1 of 4 seats taken");
  await sees(row(host, "11 Mar"), "2 of 4 seats taken");

  await link(host, /10 Jun/).click();
  await choose(host, "Add a co-host");
  await pick(host, "Member", cy.username);
  await host.getByLabel(LATER).check();
  await confirm(host, "Add");
  await section(host, "Co-hosts").waitFor();
  await visitor.goto(host.url());
  await choose(visitor, "Resign");
  await confirm(visitor, "Resign");
  await section(host, "Co-hosts").waitFor({ state: "detached" });

  await visitor.goto(`/series/${(await stored("Campaign"))[0].seriesId}`);
  await button(visitor, "Become a regular").click();
  await button(visitor, "Leave the series").click();
  await confirm(visitor, "Leave the series");
  await button(visitor, "Become a regular").waitFor();
});
