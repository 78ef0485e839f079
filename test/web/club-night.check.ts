import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/clock.ts";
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
import { openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();
const HOSTILE = '<img src=x onerror="alert(1)">';

test("an open night gets a guest, replies, a co-host and a game, and is called off and reinstated", async () => {
  const [ada, bob, cy] = [await hall.player("ada"), await hall.player("bob"), await hall.player("cy")];
  await ada.ok(op.CreateGame, game({ name: "Azul" }));
  const owner = await open(ada, "/sessions/new");
  await fill(owner, { Title: "Friday table", Date: "2027-03-05", Time: "19:00", Seats: "3", "Guests per player": "1" });
  await button(owner, "Create session").click();
  await sees(owner, "Not chosen yet");

  const elsewhere = await openSession(cy, { title: "Chess", startsAt: "2027-03-05T20:00:00Z" });
  await bob.ok(op.Join, elsewhere);
  const member = await open(bob, owner.url(), PHONE);
  await sees(member, "You have a seat at the same time in “Chess”");
  await button(member, "Maybe").click();
  await row(section(owner, "Maybe"), "bob").waitFor();
  await button(member, "Join").click();
  await confirm(member, "Join");
  await section(owner, "Maybe").waitFor({ state: "detached" });
  await unfoldRoster(member);
  await button(member, "Bring a guest").click();
  await fill(member, { "Guest's name": "=Gran" });
  await confirm(member, "Add");
  await sees(row(section(owner, "Players"), "bob"), "=Gran");
  await sees(owner, "3 of 3 seats taken");
  await button(member, "Bring a guest").waitFor({ state: "detached" });
  expect(await member.getByText("Cancel the session").count()).toBe(0);
  await expectUsable(member);

  await choose(owner, "Add a co-host");
  await pick(owner, "Member", "cy");
  await confirm(owner, "Add");
  const cohost = await open(cy, owner.url(), { permissions: ["clipboard-read", "clipboard-write"] });
  await button(cohost, "Edit").click();
  await pick(cohost, "Game", "Azul");
  await confirm(cohost, "Save");
  await link(member, "Azul").waitFor();
  expect(await cohost.getByText(/^(Delete|Make owner|Add a co-host|Step down)$/).count()).toBe(0);
  await button(cohost, "Add a player").click();
  await pick(cohost, "Member", (await hall.player("dee")).username);
  await confirm(cohost, "Add");
  await sees(member, "4 of 4 seats taken");
  await expectUsable(owner);

  await choose(cohost, "Roster as CSV");
  await confirm(cohost, "Copy");
  await button(cohost, "Copied").waitFor();
  expect(await cohost.evaluate("navigator.clipboard.readText()")).toContain("'=Gran");
  const [download] = await Promise.all([cohost.waitForEvent("download"), confirm(cohost, "Save as a file")]);
  expect(await readFile(await download.path(), "utf8")).toContain("dee");
  await confirm(cohost, "Close");

  await choose(cohost, "Cancel the session");
  await fill(cohost, { Reason: HOSTILE });
  await confirm(cohost, "Call it off");
  await sees(member.getByRole("main"), `This session is cancelled. ${HOSTILE}`);
  await button(cohost, "Reinstate").waitFor();
  expect(await button(cohost, /^Join/).count()).toBe(0);
  await expectUsable(cohost);
  await button(cohost, "Reinstate").click();

  await button(member, "Cannot come").click();
  await sees(member.getByRole("dialog"), "Your guest leaves with you.");
  await confirm(member, "Cannot come");
  await row(section(owner, "Cannot come"), "bob").waitFor();
  await choose(owner, "Sit out");
  await confirm(owner, "Sit out");
  await sees(member, "1 of 4 seats taken");
  await choose(owner, "Step down");
  await confirm(owner, "Step down");
  await cohost.getByText("Delete", { exact: true }).waitFor({ state: "attached" });
  await owner.getByText("Cancel the session").waitFor({ state: "detached" });
});

test("a long thread shows its newest comments live, and only hosts and the absentee see an absence", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const session = await openSession(ada, { startsAt: hall.in(HOUR) });
  for (const player of [bob, cy]) await player.ok(op.Join, session);
  for (let number = 1; number <= 25; number++) {
    await [ada, cy][number % 2].ok(
      `mutation ($id: ID!, $text: String!) { postComment(sessionId: $id, text: $text) { id } }`,
      {
        id: session.id,
        text: `Note ${number}.`,
      },
    );
  }
  const host = await open(ada, `/sessions/${session.id}`);
  const member = await open(bob, `/sessions/${session.id}`, PHONE);
  const thread = section(host, "Comments");
  await sees(thread, "Note 25.");
  await button(host, "Show earlier comments").click();
  await sees(thread, "Note 1.");

  await fill(member, { "Your comment": HOSTILE });
  await button(member, "Post").click();
  await sees(thread, HOSTILE);
  await expect.poll(() => thread.getByRole("listitem").count()).toBe(26);
  await choose(member, "Edit comment");
  await fill(member, { Comment: "I bring snacks." });
  await confirm(member, "Save");
  await sees(row(thread, "I bring snacks."), "edited");
  expect(await member.getByText("Delete comment").count()).toBe(1);
  await expectUsable(member);
  await choose(row(thread, "I bring snacks."), "Delete comment");
  await confirm(host, "Delete comment");
  await row(section(member, "Comments"), "I bring snacks.").waitFor({ state: "detached" });

  hall.advance(DAY);
  await host.reload();
  for (const { username } of [bob, cy]) {
    await button(row(section(host, "Players"), username), "Mark absent").click();
    await button(row(section(host, "Players"), username), "Mark present").waitFor();
  }
  await member.reload();
  await unfoldRoster(member);
  await sees(row(section(member, "Players"), bob.username), "Absent");
  expect(await member.getByText("Absent", { exact: true }).count()).toBe(1);
});

test("a host removes a commenter who has no seat, and a new regular is warned of a clash", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const { id, dates } = await openSeries(ada, 2);
  await bob.ok(op.PostComment, dates[0]);
  const host = await open(ada, `/sessions/${dates[0].id}`);
  await choose(host, "Remove author");
  await confirm(host, "Remove author");
  await host.getByRole("dialog").waitFor({ state: "detached" });
  expect(await bob.outcome(op.Join, dates[0])).toBe("FORBIDDEN");

  await openSession(cy, { title: "Chess", startsAt: dates[1].startsAt });
  const member = await open(cy, `/series/${id}`);
  await button(member, "Become a regular").click();
  await sees(member, "You have a seat at the same time in “Chess”");
  await confirm(member, "Become a regular");
  await sees(member, "You are a regular");
});
