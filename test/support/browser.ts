import axe from "axe-core";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findChromium } from "./chromium.ts";
import type { Client } from "./client.ts";

/** With no latency, a test clicks again sooner than a person could mean to. Any input tells the app that it is meant. */
const END_EACH_GESTURE = `for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => dispatchEvent(new Event("input")), true)`;

/** Playwright's clock would also replace the timers, and the times of events that tell a double click from two. */
const startDateAt = (time: Date) => `{
  const real = Date.now;
  Date.now = () => real() + ${time.getTime() - Date.now()};
  Date = new Proxy(Date, { construct: (target, args, type) => Reflect.construct(target, args.length ? args : [Date.now()], type) });
}`;

export const SLOW = { latency: 150 };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** One browser for a file's tests. Returns the function that opens a path as a guest or a player. */
export function useBrowser() {
  let browser;
  beforeAll(async () => (browser = await chromium.launch({ executablePath: findChromium() })));
  afterAll(() => browser.close());

  /** An uncaught error, a breach of the page's policy or a request to another origin fails the test. */
  return async function open(
    { server, token }: Client,
    path = "/",
    { otherOrigin, latency = 0, ...options }: BrowserContextOptions & { otherOrigin?: string; latency?: number } = {},
  ): Promise<Page> {
    const localStorage = token ? [{ name: "guildhall.token", value: token }] : [];
    const context = await browser.newContext({
      baseURL: server.url,
      locale: "en-GB",
      timezoneId: "UTC",
      serviceWorkers: "block",
      storageState: { cookies: [], origins: [{ origin: server.url, localStorage }] },
      ...options,
    });
    context.setDefaultTimeout(20_000);
    // What a page shows depends on today's date, which must be the server's and not the machine's.
    if (server.time) await context.addInitScript(startDateAt(server.time.now));
    const page = await context.newPage();
    if (latency > 0) {
      const network = await context.newCDPSession(page);
      await network.send("Network.enable");
      await network.send("Network.emulateNetworkConditions", {
        offline: false,
        latency,
        downloadThroughput: -1,
        uploadThroughput: -1,
      });
    } else await context.addInitScript(END_EACH_GESTURE);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    page.on(
      "request",
      (request) => ![server.url, otherOrigin].includes(new URL(request.url()).origin) && faults.push(request.url()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(path);
    return page;
  };
}

type Area = Page | Locator;

export const button = (area: Area, name: string | RegExp) => area.getByRole("button", { name, exact: true });
export const link = (area: Area, name: string | RegExp) => area.getByRole("link", { name, exact: true });
export const section = (area: Area, name: string) => area.getByRole("region", { name, exact: true });
export const row = (area: Area, hasText: string) => area.getByRole("listitem").filter({ hasText });
export const sees = (area: Area, text: string | RegExp) => area.getByText(text).first().waitFor();

export const confirm = (page: Page, name: string) => button(page.getByRole("dialog"), name).click();

/** Presses an item of a menu. */
export async function choose(area: Area, name: string) {
  const page = "page" in area ? area.page() : area;
  const menu = area.locator(".menu").filter({ has: page.getByText(name, { exact: true }) });
  await menu.locator("> button").click();
  await button(menu, name).or(link(menu, name)).click();
}

/** Types into a picker, and takes the first choice of that name. */
export async function pick(area: Area, label: string, text: string, choice: string | RegExp = text) {
  await area.getByRole("combobox", { name: label, exact: true }).fill(text);
  await area.getByRole("option", { name: choice }).first().click();
}

/** A phone shows a session's roster as faces. */
export const unfoldRoster = (page: Page) => page.locator("summary").click();

/** Does what a browser does when the user comes back to its window. */
export const comeBack = (page: Page) => page.evaluate("dispatchEvent(new Event('focus'))");

export async function fill(area: Area, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values))
    await area.getByLabel(label, { exact: true }).and(area.locator("input, textarea")).fill(value);
}

/** Waits until the page has loaded, and checks it for barriers and for sideways scrolling. */
export async function expectUsable(page: Page) {
  await page.getByRole("heading", { level: 1 }).waitFor();
  await expect.poll(() => page.locator(".loading").count()).toBe(0);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    page.url(),
  ).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth"), page.url()).toBeLessThanOrEqual(0);
}
