import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { playsOf } from "../import/support.ts";
import {
  button,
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
import { useHall } from "../support/hall.ts";
import { addGame } from "../support/plays.ts";

const hall = useHall();
const open = useBrowser();

const chooseFile = (area: Locator, text: string) =>
  area.locator("[type=file]").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

test("on a phone, a member brings a log, answers its questions, shares it and links a name", async () => {
  const [ada, otto] = await hall.players(2);
  await addGame(ada, { name: "Dune Sea", year: 1979 });
  const remake = await addGame(ada, { name: "Dune Sea", year: 2019 });
  const page = await open(ada, "/import", PHONE);
  await chooseFile(
    section(page, "Your plays"),
    "Päivä,Game,Players,Winner,Where\n03/04/2024,Dune Sea,Me (41)/Otto (38),Me,Attic",
  );
  await page.getByLabel("Date column").selectOption("Päivä");
  await page.getByLabel("In its dates").selectOption("The day comes first");
  await page.getByLabel("Dune Sea is").selectOption("Dune Sea (2019, Studio)");
  await button(page, "Import 1 play").waitFor();
  await expectUsable(page);
  await button(page, "Import 1 play").click();

  await button(page, "Share with the club").click();
  await confirm(page, "Share with the club");
  await sees(page, "Everyone sees the comments");
  await button(row(page, "Otto"), "Link to a member").click();
  await pick(page, "Member", otto.username);
  await confirm(page, "Link");
  await sees(page, "Linked 1 play.");
  expect(await playsOf(ada, otto)).toMatchObject([
    {
      playedAt: "2024-04-03T12:00:00.000Z",
      game: { id: remake },
      location: "Attic",
      results: [{}, { player: { id: otto.id } }],
    },
  ]);
});

test("a game is added by name beside its look-alike, and an admin merges the two", async () => {
  const admin = await hall.admin();
  const id = await addGame(admin, { name: "Reed Banks", year: 2019, minutes: 45, minPlayers: 2, maxPlayers: 4 });
  const page = await open(admin, "/games/new");
  await fill(page, { Name: "The Reed Bank" });
  await link(page, "Reed Banks (2019, Studio)").waitFor();
  await button(page, "Create game").click();
  await page.waitForURL(/games\/\d+$/);
  const address = page.url();

  await page.goto("/admin/catalogue");
  await button(page, "Merge into Reed Banks (2019, Studio)").click();
  await confirm(page, "Merge into Reed Banks (2019, Studio)");
  await sees(page, "No two games look alike.");
  await page.goto(address);
  await page.waitForURL(`**/games/${id}`);

  await page.goto("/games");
  await button(page, "Filters").click();
  await page.getByLabel("Time", { exact: true }).selectOption("Up to 45 min");
  await page.getByLabel("Players", { exact: true }).selectOption("3 players");
  await expect.poll(() => page.locator(".game-grid .title").allTextContents()).toEqual(["Reed Banks"]);
});

test("a play is logged with its location and an expansion", async () => {
  const ada = await hall.player();
  const gameId = await addGame(ada, { name: "Kite Hill" });
  await addGame(ada, { name: "Kite Hill: Gales", isExpansion: true });
  const page = await open(ada, `/plays/new?game=${gameId}`, PHONE);
  await fill(page, { Location: "Library" });
  await pick(page, "Add an expansion", "gales");
  await button(page, "Log the play").click();
  await link(page, "Kite Hill: Gales").waitFor();
  await link(page, "Edit").click();
  await button(page, /Remove Kite Hill: Gales/).click();
  await button(page, "Save").click();
  await sees(page, "Not confirmed");
  expect(await playsOf(ada)).toMatchObject([{ location: "Library", expansions: [] }]);
});

test("an admin invites a member list, and the sign-up form knows the name", async () => {
  const page = await open(await hall.admin(), "/admin/invitations");
  await chooseFile(section(page, "Invite a member list"), "First name,Last name,Email\nOtto,Berg,otto@example.org");
  await button(page, "Invite 1 member").click();
  const url = (await page.getByLabel("The list's invitation links").inputValue()).split("\t")[2];
  await sees(row(page, "otto@example.org"), "Otto Berg");
  const guest = await open(hall.guest, url);
  await expect.poll(() => guest.getByLabel("Name", { exact: true }).inputValue()).toBe("Otto Berg");
});
