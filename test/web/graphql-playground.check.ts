import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { inject, onTestFinished, test } from "vitest";
import { sees, useBrowser } from "../support/browser.ts";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, startHall } from "../support/hall.ts";
import { npm } from "../support/npm.ts";

const open = useBrowser();

/** Only the package's bundle is needed, and installing it would bring hundreds of old dependencies. */
async function fetchBundle() {
  const { directory } = inject("workspace");
  const { stdout } = await npm(directory, "pack", "--silent", "graphql-playground-react@1.7.28");
  const args = ["-xzOf", join(directory, stdout.trim()), "package/build/static/js/middleware.js"];
  return execFileSync("tar", args, { maxBuffer: 2 ** 26 });
}

async function servePlayground() {
  const bundle = await fetchBundle();
  const html = '<!doctype html><meta charset="utf-8"><div id="root"></div><script src="/bundle.js"></script>';
  const server = createServer(({ url }, response) => response.end(url === "/bundle.js" ? bundle : html));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}` };
}

test("GraphQL Playground runs a query, shows the docs and follows a subscription", async () => {
  const playground = await servePlayground();
  const hall = await startHall({ GUILDHALL_CORS_ORIGINS: playground.url });
  const [ada, bob] = await hall.players(2);
  const session = await openSession(ada);
  const page = await open(new Client(playground), "/", { otherOrigin: hall.url });
  await page.evaluate(`GraphQLPlayground.init(root, { endpoint: "${hall.url}/graphql" })`);

  async function type(editor, text) {
    await page.locator(editor).click();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText(text);
  }
  async function run(query) {
    await type(".CodeMirror >> nth=0", query);
    await page.getByTitle("Execute Query").click();
  }
  await page.getByText("HTTP Headers").click();
  await type(".CodeMirror >> nth=1", JSON.stringify({ Authorization: `Bearer ${ada.token}` }));
  await run("{ me { username } }");
  await sees(page, `"${ada.username}"`);

  await run(`subscription { sessionChanged(id: "${session.id}") { seatsLeft } }`);
  await sees(page, /"seatsLeft":\s3/);
  await bob.ok(op.Join, session);
  await sees(page, /"seatsLeft":\s2/);

  await page.getByText("Docs", { exact: true }).click();
  await page.getByText("joinSession").first().click();
  await sees(page, "Takes a seat, or fails with SESSION_FULL");
});
