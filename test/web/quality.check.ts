import { sumBy, uniqBy } from "es-toolkit";
import { beforeAll, expect, test } from "vitest";
import { seedDemo } from "../../src/cli/demo/seed-demo.ts";
import { button, expectUsable, link, PHONE, sees, useBrowser } from "../support/browser.ts";
import { Client } from "../support/client.ts";
import { useHall } from "../support/hall.ts";

const PAGES = [
  "/",
  "/games",
  "/games/new",
  "/games/4",
  "/games/4/new-session",
  "/sessions",
  "/sessions?view=month",
  "/sessions/1",
  "/plays",
  "/plays/1",
  "/import",
  "/players",
  "/players/3",
  "/quests",
  "/quests/leaderboard",
  "/notifications",
  "/settings",
  "/admin",
  "/contact",
  "/nowhere",
];

const hall = useHall({ GUILDHALL_CONTACT_EMAIL: "club@example.org", GUILDHALL_LINKS: "Chat=https://example.org" });
const open = useBrowser();
let wren;
beforeAll(async () => (wren = new Client(hall, (await seedDemo(hall.app.services)).secret)));

test.each([
  ["light, on a desktop", { colorScheme: "light" }],
  ["dark, on a phone", { colorScheme: "dark", ...PHONE }],
])("every page is usable: %s", { timeout: 180_000 }, async (_, options) => {
  for (const [client, paths] of [
    [wren, PAGES],
    [hall.guest, ["/login", "/signup", "/reset"]],
  ]) {
    const page = await open(client, "/", options);
    for (const path of paths) {
      await page.goto(path);
      await expectUsable(page);
    }
  }
});

test("the theme starts from the system's and is remembered, and a phone's drawer works by keyboard", async () => {
  const page = await open(wren, "/", { colorScheme: "dark", ...PHONE });
  const scheme = () => page.evaluate("getComputedStyle(document.documentElement).colorScheme");
  await sees(page, "Welcome");
  expect([await scheme(), await link(page, "Games").isVisible()]).toEqual(["dark", false]);
  await button(page, "Menu").press("Enter");
  await page.getByRole("switch").press("Space");
  await link(page, "Games").waitFor({ state: "hidden" });
  for (const name of ["Home", "Games"]) {
    await button(page, "Menu").tap();
    await link(page, name).tap();
    await link(page, name).waitFor({ state: "hidden" });
  }
  await page.reload();
  await sees(page, "Catan");
  expect(await scheme()).toBe("light");
});

test("a view that fails says so, and can be tried again", async () => {
  const page = await open(wren, "/");
  await sees(page, "Lunchtime arena");
  await page.route("/graphql", (route) => route.abort());
  await link(page, "Games").click();
  await sees(page, "The server cannot be reached");
  await page.unrouteAll();
  await button(page, "Try again").first().click();
  await sees(page, "Catan");
});

test("the first load is under 200 kB, and the policy stops an inline script", async () => {
  const page = await open(wren, "/");
  await sees(page, "Lunchtime arena");
  const loads = await page.evaluate(
    "performance.getEntries().map((entry) => [entry.name, entry.encodedBodySize ?? 0])",
  );
  // A refresh may already have fetched the same replies again, which is no part of the first load.
  const bytes = sumBy(uniqBy(loads, String), ([, size]) => size);
  expect(bytes).toSatisfy((size) => size > 50_000 && size < 200_000);
  page.removeAllListeners("console");
  await expect(page.addScriptTag({ content: "window.ran = true" })).rejects.toThrow(/Content.Security.Policy/i);
});
