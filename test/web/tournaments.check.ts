import { readFile } from "node:fs/promises";
import { range } from "es-toolkit";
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
  useBrowser,
} from "../support/browser.ts";
import { openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";
import { addGame, logWin } from "../support/plays.ts";

const hall = useHall();
const open = useBrowser();

async function report(page, area, score) {
  await button(area, "Report").first().click();
  await button(page.getByRole("dialog"), score).first().click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test("a Swiss of 14 is run from a phone, from entry to the final table", { timeout: 240_000 }, async () => {
  const [host, ada] = [await hall.player(), await hall.player("ada")];
  const session = await openNight(host, { gameId: await addGame(host), capacity: 14, ownerTakesSeat: false });
  await ada.ok(op.Join, session);
  const page = await open(host, `/sessions/${session.id}`, PHONE);
  await choose(page, "Run a tournament");
  await fill(page, { "Minutes a round": "50" });
  await confirm(page, "Create");
  await button(page, "Enter everyone seated").click();
  await button(page, "Enter walk-ins").click();
  await fill(page, {
    Names: range(13)
      .map((number) => `Guest ${number}`)
      .join("\n"),
  });
  await confirm(page, "Add");
  await sees(page, "14 entrants");
  const path = new URL(page.url()).pathname;
  const [phone, screen] = [await open(ada, path, PHONE), await open(host, `${path}/screen`)];

  for (const number of [1, 2]) {
    await button(page, `Pair round ${number}`).click();
    await screen.getByRole("timer").waitFor();
    await report(phone, phone.getByRole("region", { name: /You play at table/ }), "2–1");
    const round = section(page, `Round ${number}`);
    await button(round, "Correct").waitFor();
    for (let table = 0; table < 6; table++) await report(page, round, "2–0");
  }
  await button(page, "Cut to a knockout").click();
  await fill(page, { "How many go on": "2" });
  await confirm(page, "Cut");
  await sees(screen.getByRole("group", { name: "Bracket" }), "Final");
  await report(page, section(page, "Round 3"), "1–0");
  await button(page, "Finish").click();
  await expect.poll(() => section(phone, "Final standings").getByRole("row").count()).toBe(15);
  for (const view of [page, phone, screen]) await expectUsable(view);

  const [file] = await Promise.all([phone.waitForEvent("download"), choose(phone, "Standings as CSV")]);
  expect((await readFile(await file.path(), "utf8")).trim().split("\n")).toHaveLength(15);
  await page.emulateMedia({ media: "print" });
  expect([await page.getByRole("button").count(), await page.getByRole("table").isVisible()]).toEqual([0, true]);
});

test("a member starts a league, and sees which plays gave their points", async () => {
  const [ada, bob] = [await hall.player("winner"), await hall.player()];
  await logWin(ada, bob, { gameId: await addGame(ada, { name: "Quoridor" }) });
  const page = await open(ada, "/leagues", PHONE);
  await button(page, "Start a league").click();
  await fill(page, { Name: "Spring" });
  await pick(page, "Games", "Quoridor");
  await confirm(page, "Start");
  await button(row(page, "winner"), "5 points").click();
  await link(page.getByRole("dialog"), "Quoridor").waitFor();
  await expectUsable(page);
});
