import { expect, test } from "vitest";
import { HOUR } from "../../src/common/clock.ts";
import { samplePath } from "../import/support.ts";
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
  useBrowser,
} from "../support/browser.ts";
import { openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { postQuest, useHall } from "../support/hall.ts";
import { addGame, logPlay, ranked } from "../support/plays.ts";

const hall = useHall();
const open = useBrowser();

test("on a phone, a member imports a shelf and a history, picks a game, logs its result, and gains a rating and a reward", async () => {
  const [ada, bob] = [await hall.player("ada"), await hall.player("bob")];
  const page = await open(ada, "/import", PHONE);
  for (const [name, file, action, outcome] of [
    ["Your shelf", "bgg-collection.csv", "Put 2 games on my shelf", "Your shelf has 2 games more."],
    ["Your plays", "bgg-plays.xml", "Import 4 plays", "Imported 4 plays."],
  ]) {
    await section(page, name).getByLabel("File", { exact: true }).setInputFiles(samplePath(file));
    await button(page, action).waitFor();
    await expectUsable(page);
    await button(page, action).tap();
    await sees(page, outcome);
  }

  const friend = await open(bob, "/games");
  await button(row(friend, "Quiet Harbour"), "Want to play").click();
  await friend.locator("[aria-pressed=true]").waitFor();
  const [{ id: gameId }] = (await bob.ok(op.Games, { filter: { wantedById: bob.id } })).nodes;
  await ada.ok(op.Take, await postQuest(bob, { proof: "RECORDED_WIN", gameId }));
  const session = await openNight(ada, { startsAt: hall.in(HOUR) });
  await bob.ok(op.Join, session);

  await page.goto(`/sessions/${session.id}`);
  await button(row(section(page, "What to play"), "Wanted by bob"), "Play this").tap();
  await sees(page, "Chosen");
  await expectUsable(page);
  await choose(page, "Log a play");
  await page.getByRole("group", { name: "ada" }).getByLabel("Won").tap();
  await expectUsable(page);
  await button(page, "Log the play").tap();
  await sees(page, "Not confirmed");

  await friend.goto("/");
  await button(row(friend, "Won by ada"), "Confirm").click();
  await friend.getByText("Is this how it went?").waitFor({ state: "hidden" });
  await hall.runWorkers();
  await page.goto(`/players/${ada.id}`);
  await sees(page.locator(".figures"), "Plays5Games2");
  const [{ rating }] = (await ada.ok(op.Ratings, { id: gameId })).ratings.nodes;
  await sees(row(section(page, "Ratings"), "Quiet Harbour"), String(rating));
  await expectUsable(page);
  expect((await ada.ok(op.GetProgress, ada)).score).toBe(500);
});

test("a play is corrected with a guest and places, and downloaded", async () => {
  const ada = await hall.player();
  const { id } = await logPlay(ada, { gameId: "1", results: [{ playerId: ada.id, isWinner: true }] });
  const page = await open(ada, `/plays/${id}/edit`);
  await pick(page, "Add a player", "Firefly", "Firefly as a guest");
  await page.getByLabel("Give places").check();
  await fill(page, { [`Place of ${ada.username}`]: "2", "Place of Firefly": "1", "Score of Firefly": "12.5" });
  await button(page, "Save").click();
  await sees(row(page, "Firefly"), "Won");
  expect((await ada.ok(op.GetPlay, { id })).results).toMatchObject([{ isWinner: false }, { score: 12.5 }]);

  await page.goto("/plays");
  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, "Download mine")]);
  expect(String(Buffer.concat(await (await download.createReadStream()).toArray()))).toContain('"Firefly"');
});

test("a host puts suggestions to the vote, and an admin merges the duplicate among them", async () => {
  const admin = await hall.admin();
  const ids = [await addGame(admin, { name: "Tide II" }), await addGame(admin, { name: "Tide 2" })];
  for (const id of ids) await admin.ok(op.SetShelf, { id, owns: true });
  const page = await open(admin, `/sessions/${(await openNight(admin)).id}`);
  await button(page, "Put 2 to the vote").click();
  await page.getByRole("heading", { name: "What shall we play?", level: 1 }).waitFor();

  await page.goto(`/games/${ids[1]}`);
  await choose(page, "Merge");
  await pick(page, "Game", "Tide II");
  await confirm(page, "Merge");
  await page.getByRole("heading", { name: "Tide II", level: 1 }).waitFor();
  expect(await admin.ok(op.GetGame, { id: ids[1] })).toMatchObject({ id: ids[0] });
});

test("editing the minutes keeps what others did meanwhile, and another's change to edited results is shown", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const admin = await hall.admin();
  const { id } = await logPlay(ada, { gameId: "1", results: ranked(ada, bob, cy) });
  const page = await open(ada, `/plays/${id}`, PHONE);
  await link(page, "Edit").tap();
  await fill(page, { Minutes: "45" });
  await cy.ok(op.DisownPlay, { id });
  await admin.ok(op.EditPlay, { id, input: { gameId: "2", note: "Corrected" } });
  const confirmed = await bob.ok(op.ConfirmPlay, { id });
  await button(page, "Save").tap();
  await sees(page, "45 minutes");
  expect(await bob.ok(op.GetPlay, { id })).toEqual({ ...confirmed, minutes: 45 });

  await link(page, "Edit").tap();
  await fill(page, { [`Score of ${ada.username}`]: "7" });
  await admin.ok(op.EditPlay, { id, input: { results: ranked(bob, ada) } });
  await sees(page, `changed to “${bob.username} (place 1), ${ada.username} (place 2)”`);
  await expectUsable(page);
  await button(page, "Take those").tap();
  await fill(page, { [`Score of ${ada.username}`]: "7" });
  await button(page, "Save").tap();
  await sees(row(page, bob.username), "Won");
  expect((await ada.ok(op.GetPlay, { id })).results).toMatchObject([{ place: 1 }, { place: 2, score: 7 }]);
});

test("“Give places” keeps the winner that was ticked, and taking it off keeps the one in first place", async () => {
  const ada = await hall.player();
  const page = await open(ada, "/plays/new?game=1");
  await page.getByLabel("Won").check();
  await page.getByLabel("Give places").check();
  expect(await page.getByLabel(`Place of ${ada.username}`).inputValue()).toBe("1");
  await pick(page, "Add a player", "Firefly", "Firefly as a guest");
  await fill(page, { "Place of Firefly": "1" });
  await page.getByLabel("Give places").uncheck();
  await button(page, "Log the play").click();
  for (const name of [ada.username, "Firefly"]) await sees(row(page, name), "Won");
});

test("a member takes their name off a private play and off all of a logger's, and puts it back", async () => {
  const [ada, bob] = await hall.players(2);
  const input = { gameId: "1", results: ranked(ada, bob) };
  const { id } = await logPlay(ada, { ...input, sessionId: (await openNight(ada, { visibility: "PRIVATE" })).id });
  const page = await open(bob, `/plays/${id}`, PHONE);
  await button(page, "I was not there").click();
  await confirm(page, "I was not there");
  await sees(page, "you no longer see it");
  await button(page, "I was there after all").click();
  await sees(row(page, bob.username), "Place 2");

  await logPlay(ada, input);
  await page.goto(`/players/${ada.id}`);
  await button(page, "I was in none of them").click();
  await confirm(page, "I was in none of them");
  await sees(page, "You are named in 0 plays");
  await expectUsable(page);
  await button(page, "Put my name back").click();
  await sees(page, "You are named in 2 plays.");
});
