import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { MEMBER_PAGES } from "../support/app-pages.ts";
import { findChromium } from "../support/chromium.ts";
import { judge, median, printTable } from "./report.ts";
import { COMMAND, startServer } from "./servers.ts";

const ROUND_TRIP = 150;
const BYTES_A_MILLISECOND = 1.6e6 / 8 / 1000;
const CPU_SLOWDOWN = 4;

/** Slows the link at its sockets, since Chromium's own throttle passes over a service worker's requests. */
async function startSlowLink(url: string) {
  const freeAt = { up: 0, down: 0 };
  function carry(from, to, way) {
    let queue = Promise.resolve();
    function pass(bytes, deliver) {
      freeAt[way] = Math.max(freeAt[way], performance.now()) + bytes / BYTES_A_MILLISECOND;
      const arrival = freeAt[way] + ROUND_TRIP / 2;
      queue = queue.then(() => sleep(Math.max(0, arrival - performance.now()))).then(deliver);
    }
    from.on("data", (chunk) => pass(chunk.length, () => to.write(chunk)));
    from.on("close", () => pass(0, () => to.destroy())).on("error", () => undefined);
  }
  const link = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: "127.0.0.1", port: Number(new URL(url).port), noDelay: true });
    carry(client, server, "up");
    carry(server, client, "down");
  });
  await once(link.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${link.address().port}`;
}

/** Notes when Home's sessions are painted, and sums every layout shift. */
function watchPage() {
  const seen = (window.seen = { shift: 0 });
  new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (seen.shift += value))).observe({
    type: "layout-shift",
  });
  new MutationObserver((_, observer) => {
    if (!document.querySelector(".session-row")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => (seen.content = performance.now())));
  }).observe(document, { childList: true, subtree: true });
}

async function visit(context, path) {
  const page = await context.newPage();
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  // A new tab is busy for a while, and Playwright's own waits would run in the page that is being timed.
  await sleep(path === "/" ? 1500 : 0);
  await page.goto(path, { waitUntil: "commit" });
  await sleep(path === "/" ? 6000 : 3500);
  await page.waitForSelector("h1");
  const seen = await page.evaluate("window.seen");
  await page.close();
  return seen;
}

export async function benchPhone({ runs, only }) {
  const { url, greeting } = await startServer([COMMAND, "demo"], {});
  const baseURL = await startSlowLink(url);
  const localStorage = [{ name: "guildhall.token", value: /Token +(\S+)/.exec(greeting)[1] }];
  const browser = await chromium.launch({ executablePath: findChromium() });
  const visits = { first: [], later: [] };
  const shifts = [];
  // The first run only warms the server up.
  for (let run = 0; run <= runs; run++) {
    const storageState = { cookies: [], origins: [{ origin: baseURL, localStorage }] };
    const context = await browser.newContext({
      baseURL,
      storageState,
      viewport: { width: 390, height: 844 },
      hasTouch: true,
    });
    await context.addInitScript(`(${watchPage})()`);
    for (const seen of Object.values(visits)) seen.push(await visit(context, "/"));
    for (const path of run === runs && only !== "Home" ? MEMBER_PAGES : [])
      shifts.push({ path, ...(await visit(context, path)) });
    await context.close();
  }
  await browser.close();
  const shiftOf = (what, shift) => judge(`layout shift of ${what}`, shift < 0.1, shift.toFixed(3));
  const rows = Object.entries(visits).map(([visit, all]) => {
    all.shift();
    const times = all.map(({ content }) => Math.round(content));
    const isQuick = median(times) <= (visit === "first" ? 2500 : 1000);
    return {
      visit,
      "content, ms": judge(
        `Home on a ${visit} visit`,
        isQuick,
        `${median(times)} (${Math.min(...times)} to ${Math.max(...times)})`,
      ),
      "layout shift": shiftOf(`a ${visit} visit`, median(all.map(({ shift }) => shift))),
    };
  });
  printTable(`Home on a slow phone, as the median of ${runs} runs`, rows);
  const worst = shifts.toSorted((one, other) => other.shift - one.shift).slice(0, 5);
  if (worst.length > 0)
    printTable(
      `The largest layout shifts of ${shifts.length} pages`,
      worst.map(({ path, shift }) => ({ path, shift: shiftOf(path, shift) })),
    );
}
