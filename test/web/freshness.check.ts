import { expect, test } from "vitest";
import { button, comeBack, link, row, section, sees, SLOW, useBrowser } from "../support/browser.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, postQuest, useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();

test("a change that arrives while the page is asking about the last one is not lost", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const session = await openSession(ada);
  const owner = await open(ada, `/sessions/${session.id}`, SLOW);
  const other = await open(bob, `/sessions/${session.id}`, SLOW);
  await sees(owner, "1 of 4 seats taken");
  // The answer that counts two players is held back until a third has joined, and the page has been told.
  let isHeld = false;
  await owner.route("/graphql", async (route) => {
    const response = await route.fetch();
    if (!isHeld && (await response.text()).includes('"playerCount":2')) {
      isHeld = true;
      await cy.ok(op.Join, session);
      await sees(other, "3 of 4 seats taken");
    }
    await route.fulfill({ response });
  });
  await button(other, "Join").click();
  await sees(owner, "3 of 4 seats taken");
  await row(section(owner, "Players"), cy.username).waitFor();
  expect(isHeld).toBe(true);
  await owner.unrouteAll({ behavior: "ignoreErrors" });
});

test("a page is fresh after a refusal, and when the user comes back to it", async () => {
  const [author, quick, slow] = await hall.players(3);
  await postQuest(author, { name: "Only one" });
  const [first, second] = [await open(quick, "/quests", SLOW), await open(slow, "/quests", SLOW)];
  await row(second, "Only one").waitFor();
  await button(row(first, "Only one"), "Take").click();
  await sees(first, "You took");
  await button(row(second, "Only one"), "Take").click();
  await sees(second, "This quest is taken.");
  expect(await button(second, "Take").count()).toBe(0);

  await link(second, "Leaderboards and regions").click();
  await sees(row(section(second, "From the top"), quick.username), /^0$/);
  await button(first, "Finish").click();
  await sees(first, "Quest finished.");
  await comeBack(second);
  await sees(row(section(second, "From the top"), quick.username), "500");
});

test("a list keeps its loaded pages through going back, and through a row's deletion", async () => {
  const ada = await hall.player();
  const games = [];
  for (let number = 10; number < 55; number++)
    games.push(await ada.ok(op.CreateGame, game({ name: `Long ${number}` })));
  const page = await open(ada, "/games?name=long", SLOW);
  const rows = () => expect.poll(() => row(page, "Long").count());
  await button(page, "Load more").click();
  await rows().toBe(40);
  await link(page, "Long 45").click();
  await link(page, "Create session").and(page.locator(".primary")).waitFor();
  await ada.ok(op.DeleteGame, games[0]);
  await page.goBack();
  await row(page, "Long 50").waitFor();
  await rows().toBe(40);

  await ada.ok(op.DeleteGame, games[1]);
  await comeBack(page);
  await row(page, "Long 51").waitFor();
  await rows().toBe(40);
  await button(page, "Load more").click();
  await rows().toBe(43);
});

test("a removed player is told so, and is not offered a seat", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openSession(ada);
  await bob.ok(op.Join, session);
  const page = await open(bob, `/sessions/${session.id}`, SLOW);
  await button(page, "Leave").waitFor();
  await ada.ok(op.RemovePlayer, { ...session, playerId: bob.id });
  await page.getByText("You were removed", { exact: true }).waitFor();
  expect(await button(page, /^Join/).count()).toBe(0);
});
