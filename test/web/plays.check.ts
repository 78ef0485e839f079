import { expect, test } from "vitest";
import { HOUR } from "../../src/common/clock.ts";
import { samplePath } from "../import/support.ts";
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
import * as op from "../support/generated/operations.ts";
import { postQuest, useHall } from "../support/hall.ts";
import { addGame, logPlay } from "../support/plays.ts";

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
  await link(page, "Log a play").tap();
  await page.getByRole("group", { name: "ada" }).getByLabel("Won").tap();
  await expectUsable(page);
  await button(page, "Log the play").tap();
  await sees(page, "Not confirmed");

  await friend.goto("/");
  await button(row(friend, "Won by ada"), "Confirm").click();
  await friend.getByText("Is this how it went?").waitFor({ state: "hidden" });
  await hall.runWorkers();
  await page.goto(`/players/${ada.id}`);
  await sees(page, "5 plays of 2 games");
  const [{ rating }] = (await ada.ok(op.Ratings, { id: gameId })).ratings.nodes;
  await sees(row(section(page, "Ratings"), "Quiet Harbour"), String(rating));
  await expectUsable(page);
  expect((await ada.ok(op.GetProgress, ada)).score).toBe(500);
});

test("a play is corrected with a guest and places, and downloaded", async () => {
  const ada = await hall.player();
  const { id } = await logPlay(ada, { gameId: "1", results: [{ playerId: ada.id, isWinner: true }] });
  const page = await open(ada, `/plays/${id}/edit`);
  await fill(page, { "Add a player": "Firefly" });
  await button(page, "Add “Firefly” as a guest").click();
  await page.getByLabel("Give places").check();
  await fill(page, { [`Place of ${ada.username}`]: "2", "Place of Firefly": "1", "Score of Firefly": "12.5" });
  await button(page, "Save").click();
  await sees(row(page, "Firefly"), "Won");
  expect((await ada.ok(op.GetPlay, { id })).results).toMatchObject([{ isWinner: false }, { score: 12.5 }]);

  await page.goto("/plays");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download mine").click()]);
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
  await button(page, "Merge").click();
  await page.getByRole("dialog").getByRole("combobox").selectOption("Tide II");
  await confirm(page, "Merge");
  await page.getByRole("heading", { name: "Tide II", level: 1 }).waitFor();
  expect(await admin.ok(op.GetGame, { id: ids[1] })).toBeNull();
});
