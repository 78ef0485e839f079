import { expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { button, choose, expectUsable, fill, link, PHONE, row, section, sees, useBrowser } from "../support/browser.ts";
import { openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";
import { addGame } from "../support/plays.ts";

const hall = useHall();
const open = useBrowser();
const GAMES = ["Azul", "Brass", "Carcassonne", "Dune", "Everdell", "Fjords"];

async function ownerOfGames(names) {
  const owner = await hall.player();
  for (const name of names)
    await owner.ok(op.SetShelf, { id: await addGame(owner, { name, maxPlayers: 5 }), owns: true });
  return owner;
}

test("a weekly night of six tables takes 14 steps, and members find a table on their phones", async () => {
  const page = await open(await ownerOfGames(GAMES), "/sessions", PHONE);
  const steps = [
    () => link(page, "Create session").click(),
    ...Object.entries({
      Title: "Pub night",
      Date: hall.in(3 * DAY).slice(0, 10),
      Time: "19:00",
      Place: "The Crown",
      Seats: "30",
    }).map(
      ([label, value]) =>
        () =>
          fill(page, { [label]: value }),
    ),
    () => page.getByLabel("Repeat", { exact: true }).selectOption("WEEK"),
    () => button(page, "Create series").click(),
    ...GAMES.map((name) => () => button(page, name).click()),
  ];
  expect(steps).toHaveLength(14);
  for (const step of steps) await step();
  await expect.poll(() => row(section(page, "Tables"), "5 seats left").count()).toBe(6);

  const path = new URL(page.url()).pathname;
  const screen = await open(await hall.player(), `${path}/screen`);
  const phone = await open(await hall.player("wanderer"), path, PHONE);
  await button(row(phone, "Brass"), "Sit here").click();
  await button(row(phone, "Dune"), "Move here").click();
  for (const view of [page, screen]) await sees(row(view, "Dune"), "wanderer");
  await sees(row(page, "Brass"), "No one sits here yet.");
  for (const view of [page, phone, screen]) await expectUsable(view);

  await choose(row(phone, "Dune"), "Log a play");
  await expect.poll(() => phone.getByRole("combobox", { name: "Game", exact: true }).inputValue()).toBe("Dune");
  await button(phone, "Log the play").click();
  await link(phone.getByRole("main"), "wanderer").first().waitFor();
});

test("a member opens a table in two taps, and a host seats someone who has none", async () => {
  const [host, ada, bob] = [await hall.player(), await ownerOfGames(["Gloom"]), await hall.player("straggler")];
  const night = await openNight(host);
  for (const member of [ada, bob]) await member.ok(op.Join, night);
  const phone = await open(ada, `/sessions/${night.id}`, PHONE);
  for (const name of ["Open a table", "Gloom"]) await button(phone, name).click();
  await sees(row(phone, "Gloom"), "Your table");
  const page = await open(host, `/sessions/${night.id}`);
  await choose(row(section(page, "No table yet"), "straggler"), "Gloom");
  await sees(row(section(phone, "Tables"), "Gloom"), "straggler");
});

test("a page says when sign-up opens, and offers Join once it has", async () => {
  const night = await openNight(await hall.player(), {
    startsAt: hall.in(DAY + 5000),
    signUpOpensMinutesBefore: 24 * 60,
    minPlayers: 3,
  });
  const page = await open(await hall.player(), `/sessions/${night.id}`, PHONE);
  await sees(page, "It needs 2 more players.");
  await button(page, "Tell me when it opens").waitFor();
  expect(await button(page, "Join").count()).toBe(0);
  hall.advance(5000);
  await button(page, "Join").click();
  await sees(page, "It needs 1 more player.");
});

test("a regular answers for a date with a tap", async () => {
  const [host, ada] = await hall.players(2);
  const series = await openSeries(host, 2);
  await ada.ok(op.JoinSeries, series);
  const page = await open(ada, `/series/${series.id}`, PHONE);
  const unsure = button(section(page, "Who is coming"), "Unsure").last();
  await unsure.click();
  await expect.poll(() => unsure.getAttribute("aria-pressed")).toBe("true");
  await expectUsable(page);
  await section(await open(host, `/series/${series.id}`), "Who is coming")
    .getByRole("img", { name: "Unsure" })
    .waitFor();
});

test("a member looks for players from Home, and leads another's", async () => {
  const page = await open(await ownerOfGames(["Hive"]), "/", PHONE);
  await link(page, "Play now").click();
  for (const name of ["Hive", "Look for players"]) await button(page, name).click();
  await sees(page, "1 of 4 seats taken");
  await button(section(await open(await hall.player(), "/", PHONE), "Looking for players now"), "Join").click();
  await sees(page, "2 of 4 seats taken");
});
