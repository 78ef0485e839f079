import { expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { button, confirm, expectUsable, link, PHONE, row, sees, useBrowser } from "../support/browser.ts";
import { openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";
import { startPushService } from "../support/push.ts";

const service = await startPushService();
const hall = useHall({ ...service.settings, GUILDHALL_NAME: "Dice & <Co>" });
const open = useBrowser();
const INSTALLED = { ...PHONE, serviceWorkers: "allow", permissions: ["notifications"] };

const workerIsReady = (page) =>
  expect
    .poll(() => page.evaluate("navigator.serviceWorker.getRegistration().then((own) => own?.active?.state)"), {
      timeout: 20_000,
    })
    .toBe("activated");
const shown = (page) =>
  page.evaluate(
    "navigator.serviceWorker.ready.then((own) => own.getNotifications()).then((all) => all.map(({ title, body, data }) => ({ title, body, data })))",
  );

async function logOut(page) {
  await button(page, "Menu").tap();
  await button(page, "Log out").tap();
  await page.waitForURL("/login");
}

/** Chromium would ask Google for a subscription, so the page is given one at the stand-in instead. */
function subscribeAtStandIn({ endpoint, ...keys }) {
  const subscription = {
    endpoint,
    toJSON: () => ({ keys }),
    unsubscribe: async () => sessionStorage.removeItem("key"),
  };
  PushManager.prototype.getSubscription = async () => (sessionStorage.getItem("key") ? subscription : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    sessionStorage.setItem("key", applicationServerKey);
    return subscription;
  };
}

test("Chromium can install the app, under the club's name", async () => {
  const page = await open(hall.guest, "/login", INSTALLED);
  await workerIsReady(page);
  const tools = await page.context().newCDPSession(page);
  const { errors, data } = await tools.send("Page.getAppManifest");
  expect([errors, JSON.parse(data).name]).toEqual([[], "Dice & <Co>"]);
  for (const { src } of JSON.parse(data).icons)
    expect((await hall.guest.fetch(src)).headers.get("content-type")).toBe("image/png");
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("with no server the app opens and shows the sessions as last seen, and after logging out nothing is left", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openNight(ada, {
    title: "Quiz",
    location: "12 Mill Lane",
    startsAt: hall.in(DAY),
  });
  const page = await open(bob, `/sessions/${id}`, INSTALLED);
  await workerIsReady(page);
  await button(page, "Join").tap();
  await expect.poll(() => page.evaluate("JSON.stringify(localStorage)")).toContain("Mill Lane");

  hall.env.PORT = new URL(hall.url).port;
  await hall.app.stop();
  for (const path of ["/", "/games"]) {
    await page.goto(path);
    await sees(page, "As last seen on");
    await sees(row(page, "Quiz"), "12 Mill Lane");
  }
  await expectUsable(page);
  await hall.start();
  await page.goto("/");
  await sees(page, "Your next session");

  await logOut(page);
  await expect.poll(() => page.context().cookies()).toEqual([]);
  expect(await page.evaluate("[localStorage.length, sessionStorage.length]")).toEqual([0, 0]);
  const cached = await page.evaluate(async () => {
    const keys = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return keys.flat().map(({ url }) => new URL(url).pathname);
  });
  expect(cached.filter((path) => !path.startsWith("/assets/"))).toEqual(["/"]);
});

test("an app that stays open through an upgrade loads the new files with its next page, and not in the middle of a form", async () => {
  const page = await open(await hall.player(), "/games/new");
  await page.getByLabel("Name").fill("Half typed");
  await page.evaluate("window.isOld = true");
  await page.route("/", (route) => route.fulfill({ contentType: "text/html", body: '<script src="/assets/new.js">' }));
  hall.env.PORT = new URL(hall.url).port;
  await Promise.all([page.waitForResponse("/"), hall.restart()]);
  await page.getByText("Reconnecting").waitFor({ state: "detached" });
  expect(await page.getByLabel("Name").inputValue()).toBe("Half typed");
  await Promise.all([page.waitForEvent("load"), link(page, "Players").click()]);
  expect([await page.evaluate("window.isOld"), new URL(page.url()).pathname]).toEqual([undefined, "/players"]);
});

test("a member turns push on and chooses its kinds, Chromium shows what arrives, and logging out ends it", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openNight(ada, { title: "Quiz" });
  await bob.ok(op.Join, session);
  const page = await open(bob, "/", INSTALLED);
  await page.addInitScript(subscribeAtStandIn, service.newDevice());
  await page.goto("/settings/notifications");
  await button(page, "Turn on push").tap();
  await sees(page, "Push is on here");
  await page.getByLabel("Push: Someone comments").uncheck();
  await button(page, "Save choice").tap();
  await sees(page, "Your choice is saved");
  await expectUsable(page);

  await ada.ok(op.PostComment, session);
  await ada.ok(op.Cancel, session);
  const [{ message, vapid }, ...more] = await service.take(hall);
  expect([vapid.key, more]).toEqual([await page.evaluate("sessionStorage.getItem('key')"), []]);
  const tools = await page.context().newCDPSession(page);
  const registered = new Promise((resolve) =>
    tools.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations: [own] }) => own && resolve(own.registrationId),
    ),
  );
  await tools.send("ServiceWorker.enable");
  await tools.send("ServiceWorker.deliverPushMessage", {
    origin: hall.url,
    registrationId: await registered,
    data: JSON.stringify(message),
  });
  await expect
    .poll(() => shown(page), { timeout: 10_000 })
    .toEqual([
      {
        title: "Dice & <Co>",
        body: expect.stringMatching(/^“Quiz” .* is cancelled\.$/),
        data: `/sessions/${session.id}`,
      },
    ]);

  await logOut(page);
  await expect.poll(() => page.evaluate("sessionStorage.length")).toBe(0);
  expect([await shown(page), await hall.db.pushSubscription.count()]).toEqual([[], 0]);
});

test("a page that is first opened offline shows the sessions as last seen, and loads once the network is back", async () => {
  const ada = await hall.player();
  await openNight(ada, { title: "Quiz", startsAt: hall.in(DAY) });
  const page = await open(ada, "/", PHONE);
  await expect.poll(() => page.evaluate("JSON.stringify(localStorage)")).toContain("Quiz");
  await page.context().setOffline(true);
  await link(page, "Games").tap();
  await sees(page, "As last seen on");
  await page.context().setOffline(false);
  await page.getByRole("heading", { name: "Games" }).waitFor();
});

test("leaving a private session leads to the list, and a picker takes an Enter that comes before its choices", async () => {
  const [ada, bo] = await hall.players(2);
  const { id } = await openNight(ada, { title: "Secret", visibility: "PRIVATE", startsAt: hall.in(DAY) });
  await ada.ok(op.AddWithSeat, { id, playerId: bo.id });
  await ada.ok(op.CreateGame, { input: { name: "Wingspan" } });
  const page = await open(bo, `/sessions/${id}`, PHONE);
  await button(page, "Leave").tap();
  await confirm(page, "Leave");
  await page.waitForURL("/sessions");
  await sees(page, "You have left “Secret”");
  await page.goto("/plays/new");
  const picker = page.getByRole("combobox", { name: "Game", exact: true });
  await picker.pressSequentially("wing");
  await picker.press("Enter");
  await expect.poll(() => picker.inputValue()).toBe("Wingspan");
});
