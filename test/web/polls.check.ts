import { expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import {
  button,
  comeBack,
  confirm,
  expectUsable,
  fill,
  link,
  PHONE,
  pick,
  row,
  section,
  sees,
  useBrowser,
} from "../support/browser.ts";
import { lineOf } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, useHall } from "../support/hall.ts";

const hall = useHall({ GUILDHALL_TIME_ZONE: "Europe/Berlin" });
const open = useBrowser();

const CREATE = "mutation ($input: CreatePollInput!) { createPoll(input: $input) { id options { id } } }";
const VOTE = "mutation ($id: ID!, $answer: Answer) { vote(optionId: $id, answer: $answer) { id } }";
const HOSTILE = "<b>Spring</b> night";

const option = (page, number: number) => page.getByRole("group", { name: `Option ${number}` });
const answersOf = (page, name: string) =>
  expect.poll(() => page.getByRole("row", { name }).getByRole("cell").allTextContents());

test("a date poll is answered live in another zone, and becomes a session", async () => {
  const [ada, bob] = [await hall.player("ada"), await hall.player("bob")];
  const host = await open(ada, "/");
  await link(host, "Polls").click();
  await link(host, "Create poll").click();
  await fill(host, { Title: HOSTILE });
  await fill(option(host, 2), { Date: "2027-03-11", Time: "19:00" });
  await button(host, "Add an option").click();
  await button(host, "Remove option 1").click();
  await expectUsable(host);
  await button(host, "Create poll").click();
  await sees(host, "No one has answered yet");

  const voter = await open(bob, "/", { ...PHONE, timezoneId: "Asia/Tokyo" });
  await link(section(voter, "Waiting for you"), HOSTILE).click();
  await sees(voter, "Asia/Tokyo");
  expect(await button(voter, "Delete").count()).toBe(0);
  await button(row(voter, "12 Mar"), "No").click();
  await button(row(voter, "13 Mar"), "Yes").click();
  await sees(row(voter, "13 Mar"), "4:00");
  await answersOf(host, "bob").toEqual(["No", "Yes"]);
  await button(row(voter, "12 Mar"), "No").click();
  await button(host, "Add an option").click();
  await confirm(host, "Add");
  await button(row(voter, "14 Mar"), "Maybe").click();
  await answersOf(host, "bob").toEqual(["", "Yes", "Maybe"]);
  await expectUsable(voter);

  await button(host, "Close and choose").click();
  await fill(host, { Seats: "2", Place: "Upstairs" });
  await expectUsable(host);
  await confirm(host, "Create session");
  await sees(row(voter, "13 Mar"), "Chosen");
  expect(await button(voter, "Yes").count()).toBe(0);
  await voter.goto("/notifications");
  await link(voter, /poll/).first().click();
  await link(voter, HOSTILE).click();
  await sees(voter, "2 of 2 seats taken");
  await sees(voter, "Upstairs");
  const made = await ada.ok(`{ session(id: ${voter.url().split("/").at(-1)}) { startsAt timeZone hasGame } }`);
  expect(made).toEqual({ startsAt: "2027-03-12T19:00:00.000Z", timeZone: "Europe/Berlin", hasGame: false });

  await voter.goBack();
  await button(host, "Delete").click();
  await confirm(host, "Delete");
  await sees(voter, "No such poll");
});

test("a session's poll picks its game, even after the voting has ended", async () => {
  const ada = await hall.player();
  for (const name of ["Azul", "Brass"]) await ada.ok(op.CreateGame, game({ name }));
  const session = await openSession(ada, { title: "Thursday", startsAt: hall.in(9 * DAY) });
  const page = await open(ada, `/polls/new?session=${session.id}`);
  await sees(page, "changes “Thursday”");
  await fill(page, { Title: "What shall we play?" });
  await pick(option(page, 1), "Game", "Azul");
  expect(await button(page, "Create poll").isDisabled()).toBe(true);
  await pick(option(page, 2), "Game", "Brass");
  await page.getByLabel("End the voting").check();
  await fill(page, { Date: "2027-03-02", Time: "09:00" });
  await button(page, "Create poll").click();
  await button(row(page, "Brass"), "Yes").click();
  await sees(page, "1 yes, 0 maybe");

  hall.advance(DAY);
  await comeBack(page);
  await button(page, "Choose an option").click();
  expect(await button(page, "Yes").count()).toBe(0);
  await confirm(page, "Change the session");
  await link(page, "Thursday").click();
  await link(page, "Brass").waitFor();
});

test("forty voters fit a phone, and a poll can close with no choice", async () => {
  const voters = await hall.players(40);
  const options = Array.from({ length: 8 }, (_, index) => ({ startsAt: hall.in((index + 1) * DAY) }));
  const poll = await voters[0].ok(CREATE, { input: { title: "Summer party", options } });
  for (const [index, voter] of voters.entries()) {
    await voter.ok(VOTE, { id: poll.options[index % 8].id, answer: ["YES", "MAYBE", "NO"][index % 3] });
  }
  const page = await open(voters[0], `/polls/${poll.id}`, { ...PHONE, colorScheme: "dark" });
  await expect.poll(() => page.getByRole("rowheader").count()).toBe(40);
  await expectUsable(page);
  await button(page, "Close and choose").click();
  await page.getByRole("combobox", { name: "Choose" }).selectOption("Nothing");
  await confirm(page, "Close the poll");
  await sees(page, "Closed");
  await page.goto("/polls");
  await sees(row(section(page, "Closed"), "Summer party"), "Nothing chosen");
  await expectUsable(page);
});

test("a host removes an option, reopens the poll, and decides on those who said no", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const session = await openSession(ada, { capacity: 2, startsAt: hall.in(9 * DAY) });
  await bob.ok(op.Join, session);
  const options = [{ startsAt: hall.in(DAY / 2) }, { startsAt: hall.in(5 * DAY) }, { gameId: "1" }];
  const poll = await ada.ok(CREATE, { input: { title: "Move it?", options, sessionId: session.id } });
  await bob.ok(VOTE, { id: poll.options[1].id, answer: "NO" });
  await cy.ok(VOTE, { id: poll.options[1].id, answer: "YES" });
  hall.advance(DAY);
  const page = await open(ada, `/polls/${poll.id}`, PHONE);
  await sees(page, "Has passed");
  expect(await button(row(page, "Has passed"), "Yes").count()).toBe(0);
  await expectUsable(page);
  await button(row(page, "Guildhall"), "Remove").click();
  await confirm(page, "Remove");
  await row(page, "Guildhall").waitFor({ state: "hidden" });

  await ada.ok(op.Cancel, session);
  await sees(page, "Its session is cancelled");
  expect(await button(page, /Yes|Reopen|Choose an option/).count()).toBe(0);
  await ada.ok(op.Reinstate, session);
  await ada.ok(op.ClosePoll, poll);
  await button(page, "Reopen").click();
  await confirm(page, "Reopen");

  await button(page, "Close and choose").click();
  await page.getByRole("checkbox", { name: bob.username }).check();
  await expectUsable(page);
  await confirm(page, "Change the session");
  await sees(row(page, "1 yes"), "Chosen");
  expect(await lineOf(ada, session)).toEqual([[ada.id, cy.id], []]);
});
