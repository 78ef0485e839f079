import { setTimeout as sleep } from "node:timers/promises";
import { sumBy, uniqBy } from "es-toolkit";
import { beforeAll, expect, test } from "vitest";
import { seedDemo } from "../../src/cli/demo/seed-demo.ts";
import { GUEST_PAGES, MEMBER_PAGES } from "../support/app-pages.ts";
import { button, expectUsable, link, PHONE, sees, useBrowser } from "../support/browser.ts";
import { Client } from "../support/client.ts";
import { useHall } from "../support/hall.ts";

const hall = useHall({
  GUILDHALL_PUBLIC_SCHEDULE: "on",
  GUILDHALL_CONTACT_EMAIL: "club@example.org",
  GUILDHALL_LINKS: "Chat=https://example.org",
});
const open = useBrowser();
let wren, paths;
beforeAll(async () => {
  wren = new Client(hall, (await seedDemo(hall.app.services)).secret);
  paths = [...MEMBER_PAGES, `/series/${(await hall.db.series.findFirst()).publicId}`];
});

test.each([
  ["light, on a desktop", { colorScheme: "light" }],
  ["dark, on a phone", { colorScheme: "dark", ...PHONE }],
])("every page is usable: %s", { timeout: 300_000 }, async (_, options) => {
  for (const [client, ownPaths] of [
    [wren, paths],
    [hall.guest, GUEST_PAGES],
  ]) {
    const page = await open(client, "/", options);
    for (const path of ownPaths) {
      await page.goto(path);
      await expectUsable(page);
    }
  }
});

test("every page asks for all its data before it has any answer", { timeout: 180_000 }, async () => {
  const page = await open(wren, "/contact");
  await sees(page, "Write to");
  let held, late;
  await page.route("/graphql", async (route) => {
    const { operationName } = route.request().postDataJSON();
    if (held) held.push({ operationName, route });
    else await route.continue(void late.push(operationName));
  });
  const chains = {};
  for (const path of paths) {
    [held, late] = [[], []];
    await page.evaluate((path) => {
      history.pushState(null, "", path);
      dispatchEvent(new PopStateEvent("popstate"));
    }, path);
    await sleep(500);
    const first = held.splice(0);
    held = null;
    for (const { route } of first) await route.continue();
    await expect.poll(() => page.locator(".loading").count()).toBe(0);
    await sleep(150);
    // A page whose code took longer to come has asked for nothing yet, and the demo's live round may refresh any.
    if (first.length > 0 && late.length > 0 && !late.includes("Me")) chains[path] = late;
  }
  expect(chains).toEqual({});
});

test("the theme starts from the system's and is remembered, and a phone's menu works by keyboard", async () => {
  const page = await open(wren, "/", { colorScheme: "dark", ...PHONE });
  const scheme = () => page.evaluate("getComputedStyle(document.documentElement).colorScheme");
  await sees(page, "Welcome");
  expect([await scheme(), await link(page, "Polls").isVisible()]).toEqual(["dark", false]);
  await button(page, "Menu").press("Enter");
  await page.getByRole("switch").press("Space");
  await link(page, "Polls").waitFor({ state: "hidden" });
  await button(page, "Menu").tap();
  await expectUsable(page);
  await link(page, "Polls").tap();
  await link(page, "Polls").waitFor({ state: "hidden" });
  await link(page, "Games").tap();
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
  await link(page, "Catan").waitFor();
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
