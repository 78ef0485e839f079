import { mkdtempSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { button, choose, comeBack, expectUsable, fill, row, sees, SLOW, useBrowser } from "../support/browser.ts";
import * as op from "../support/generated/operations.ts";
import { game, openSession, PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();

const stored = ({ id }) => hall.db.player.findUniqueOrThrow({ where: { id: Number(id) } });

async function save(page) {
  await button(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test("a profile form sends only what was edited, and warns before it replaces another's change", async () => {
  const ada = await hall.player();
  await ada.ok(op.UpdateProfile, { input: { showsEmail: true } });
  const [one, other] = [await open(ada, "/settings", SLOW), await open(ada, "/settings", SLOW)];
  await fill(other, { Name: "Ada L." });
  await one.getByLabel("Show my e-mail").uncheck();
  for (const page of [one, other]) {
    await button(page, "Save profile").click();
    await sees(page, "Your profile is saved.");
  }
  expect(await stored(ada)).toMatchObject({ name: "Ada L.", showsEmail: false });
  expect(await other.getByLabel("Show my e-mail").isChecked()).toBe(false);

  await fill(one, { Name: "Countess" });
  await button(one, "Save profile").click();
  await sees(one, "This was changed to “Ada L.” meanwhile.");
  await sees(one, "Nothing was saved");
  await expectUsable(one);
  expect((await stored(ada)).name).toBe("Ada L.");
  await button(one, "Save profile").press("Enter");
  await expect.poll(async () => (await stored(ada)).name).toBe("Countess");
});

test("what is typed during a save is kept, and the save is not taken for another's", async () => {
  const page = await open(await hall.player(), "/settings", SLOW);
  await fill(page, { Name: "Ada" });
  await page.route("/graphql", async (route) => {
    if (route.request().postData().includes("UpdateProfile")) await fill(page, { Name: "Ada King" });
    await route.continue();
  });
  await button(page, "Save profile").click();
  await sees(page, "Your profile is saved.");
  await expect.poll(() => page.getByText("meanwhile").count()).toBe(0);
  expect(await page.getByLabel("Name", { exact: true }).inputValue()).toBe("Ada King");
});

test("saving a role does not lift a suspension that another admin has made", async () => {
  const member = await hall.player("managed");
  const pages = [
    await open(await hall.admin(), "/admin?search=managed", SLOW),
    await open(await hall.admin(), "/admin?search=managed", SLOW),
  ];
  for (const page of pages) await button(row(page, "managed"), "Manage").click();
  await pages[0].getByLabel("Role").selectOption("Bot");
  await button(pages[1], "Suspend").click();
  await button(pages[1].getByRole("dialog", { name: /^Suspend/ }), "Suspend").click();
  await sees(pages[1], "They are suspended.");
  await comeBack(pages[0]);
  await sees(pages[0], "They are suspended.");
  await pages[0].getByLabel("Role").selectOption("Member");
  await save(pages[0]);
  expect(await stored(member)).toMatchObject({ isSuspended: true });
});

test("two people edit different fields of a game and of a session, and both changes hold", async () => {
  const [ada, admin] = [await hall.player(), await hall.admin()];
  const { id: gameId } = await ada.ok(op.CreateGame, game({ year: 2001 }));
  const { id } = await openSession(ada, { startsAt: "2027-04-01T19:00:00Z" });
  for (const [path, edits] of [
    [`/games/${gameId}`, [{ Name: "Renamed", Genres: "Typed" }, { Year: "2002" }]],
    [`/sessions/${id}`, [{ Date: "2027-04-08" }, { Time: "20:30" }]],
  ] as const) {
    const pages = [await open(ada, path, SLOW), await open(admin, path, SLOW)];
    for (const [index, page] of pages.entries()) {
      await (path.startsWith("/games") ? choose(page, "Edit") : button(page, "Edit").click());
      await fill(page, edits[index]);
    }
    for (const page of pages) await save(page);
  }
  const edited = await hall.db.game.findUniqueOrThrow({ where: { id: Number(gameId) } });
  expect([edited.name, edited.year, edited.genreIds.length]).toEqual(["Renamed", 2002, 2]);
  const session = await hall.db.session.findUniqueOrThrow({ where: { id: Number(id) } });
  expect(session.startsAt.toISOString()).toBe("2027-04-08T20:30:00.000Z");
});

test("a quest's form keeps its region and its text when the regions change, and while the server is away", async () => {
  const admin = await hall.admin();
  await admin.ok(op.CreateRegion, { name: "Zenith" });
  const page = await open(await hall.player(), "/quests", SLOW);
  await button(page, "Post a quest").click();
  const region = page.getByRole("dialog").getByLabel("Region");
  await region.selectOption("Zenith");
  await fill(page, { Name: "Half typed" });
  await admin.ok(op.CreateRegion, { name: "Abyss" });
  await comeBack(page);
  await region.getByRole("option", { name: "Abyss" }).waitFor({ state: "attached" });
  await page.route("/graphql", (route) => route.abort());
  await expect.poll(() => comeBack(page).then(() => page.getByText("cannot be reached").count())).toBeGreaterThan(0);
  expect(await region.locator("option:checked").textContent()).toBe("Zenith");
  expect(await page.getByLabel("Name", { exact: true }).inputValue()).toBe("Half typed");
});

test("refusals are in a member's words", async () => {
  const ada = await hall.player();
  const page = await open(ada, "/games/new", SLOW);
  await fill(page, { Name: "Huge", Developer: "Us", Genres: "Party", Year: "99999999999" });
  await button(page, "Create game").click();
  await sees(page, "Year is too large.");
  await fill(page, { Year: "", "Fewest players": "4", "Most players": "2" });
  await button(page, "Create game").click();
  await sees(page, "Most players must not be below the fewest.");

  const file = join(mkdtempSync(join(inject("workspace").directory, "maze-")), "cellar.maze");
  writeFileSync(file, "1 1 1\n@\n");
  await page.goto("/arcade");
  await button(page, "Upload a maze").click();
  await fill(page, { Name: "Cellar" });
  await page.getByLabel("File").setInputFiles(file);
  await page.getByLabel("File").evaluate((input: HTMLInputElement) => input.files[0].size);
  writeFileSync(file, "changed");
  utimesSync(file, 0, 0);
  await button(page, "Upload").click();
  await sees(page, "If it has changed, choose it again.");
});

test("a browser that does not know its zone can sign up", async () => {
  const page = await open(hall.guest, "/contact", SLOW);
  await page.addInitScript(() => {
    const { resolvedOptions } = Intl.DateTimeFormat.prototype;
    Intl.DateTimeFormat.prototype.resolvedOptions = function () {
      return { ...resolvedOptions.call(this), timeZone: "Etc/Unknown" };
    };
  });
  await page.goto("/signup");
  await fill(page, { Name: "Nomad", Username: "nomad", "E-mail": "nomad@example.org", Password: PASSWORD });
  await button(page, "Create account").click();
  await sees(page, "Welcome, Nomad");
});
