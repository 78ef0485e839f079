import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { winningMoves } from "../support/adventure-solver.ts";
import { button, expectUsable, fill, link, PHONE, row, section, sees, useBrowser } from "../support/browser.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, useHall } from "../support/hall.ts";
import { nextMove } from "../support/maze-bot.ts";

const hall = useHall();
const open = useBrowser();

const DARK_PHONE = { ...PHONE, colorScheme: "dark" } as const;
const MAZE_KEYS = { UP: "w", LEFT: "A", DOWN: "ArrowDown", RIGHT: "d", CLIMB: "U", APPEASE: "p", WAIT: " " };
const SMALL_MAZE = "1 5 9\n#########\n#      @#\n# ## ## #\n#   #%  #\n#########\n";

async function matchIdOf(page: Page) {
  await page.waitForURL(/matches\/\d+$/);
  return page.url().split("/").at(-1);
}

async function press(page: Page, key: string) {
  const reply = page.waitForResponse((response) => /MoveInMaze/.test(response.request().postData() ?? ""));
  await page.keyboard.press(key);
  return (await (await reply).json()).data.match;
}

test("the adventure is won by its choices while someone watches, and is then replayed", async () => {
  const [player, watcher] = await hall.players(2);
  const page = await open(player, "/arcade");
  await button(page, "Begin the adventure").waitFor();
  await expectUsable(page);
  await button(page, "Begin the adventure").click();
  await fill(page, { "Character's name": "<b>Ada</b>" });
  await button(page, "Set out").click();
  await sees(page, "Carried by <b>Ada</b>");
  expect(await section(page, "Bag").getByRole("listitem").allTextContents()).toEqual(Array(4).fill("Empty"));
  await expectUsable(page);
  const firstPlace = await page.getByRole("heading", { level: 2 }).first().textContent();

  const watching = await open(watcher, "/arcade?status=RUNNING", DARK_PHONE);
  await link(row(watching, player.username), "Watch").waitFor();
  await expectUsable(watching);
  await link(row(watching, player.username), "Watch").click();
  await sees(watching, "Watching live");

  for (const [turn, key] of winningMoves().entries())
    await page.locator(`[data-turn="${turn}"] [data-choice="${key}"]`).dispatchEvent("click");
  await sees(page, "You won!");
  await sees(watching, `${player.username} won.`);
  await watching.getByRole("slider").fill("0");
  await section(watching, firstPlace).waitFor();
  await expectUsable(watching);
});

test("the maze is won by the keys, and played again", async () => {
  const page = await open(await hall.player(), "/arcade");
  await button(page, "Enter the maze").click();
  const id = await matchIdOf(page);
  await sees(page, "Turn 0");
  await page.keyboard.press("Control+p");
  await page.keyboard.press("x");
  await sees(page, "Move with W, A, S, D");
  await expectUsable(page);

  let match = await press(page, MAZE_KEYS.WAIT);
  expect(match.turn).toBe(1);
  while (match.status === "RUNNING") match = await press(page, MAZE_KEYS[nextMove(match.view)]);
  await sees(page, "You won!");
  await page.getByRole("slider").fill("0");
  await sees(page, "Level 1 of 3");
  await button(page, "Replay").click();
  await sees(page, /^Turn [1-9]/);

  await button(page, "Play again").click();
  await button(page, "Wait").waitFor();
  expect(await matchIdOf(page)).not.toBe(id);
}, 120_000);

test("a maze is uploaded, played by touch past a stale move, and deleted", async () => {
  const player = await hall.player();
  const page = await open(player, "/arcade", DARK_PHONE);
  // Without live updates, the page falls behind a move that is made elsewhere.
  await page.routeWebSocket(/graphql/, () => undefined);
  await page.reload();
  const upload = async (buffer: Buffer) => {
    await page.getByLabel("File").setInputFiles({ name: "cellar.maze", mimeType: "text/plain", buffer });
    await button(page, "Upload").click();
  };
  await button(page, "Upload a maze").click();
  await fill(page, { Name: "Cellar" });
  await upload(Buffer.from(SMALL_MAZE.replace("@", "é"), "latin1"));
  await sees(page, "Save it as UTF-8");
  await upload(Buffer.from(SMALL_MAZE.replace("@", "é")));
  await sees(page, /File is broken at line 3.*U\+00E9/);
  expect(await page.getByLabel("File").getAttribute("aria-invalid")).toBe("true");
  await expectUsable(page);
  await upload(Buffer.from(`\ufeff${SMALL_MAZE}`, "utf16le"));

  const cellar = row(section(page, "Mazes"), "Cellar");
  await button(cellar, "Play").tap();
  await sees(page, "Turn 0");
  await player.ok(op.MoveInMaze, { id: await matchIdOf(page), turn: 0 });
  await button(page, "Wait").tap();
  await sees(page, "The match had moved on.");
  await sees(page, "Turn 1");
  await button(page, "Wait").tap();
  await sees(page, "Turn 2");
  await expectUsable(page);

  await link(page, "To the arcade").click();
  await button(cellar, "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await cellar.waitFor({ state: "detached" });
});

/** Opens a page whose thrusts are recorded as they cross the socket. */
async function openSteered(...args: Parameters<typeof open>) {
  const page = await open(...args);
  const thrusts = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const { operationName, variables } = JSON.parse(String(payload)).payload ?? {};
      if (operationName === "Steer") thrusts.push([variables.x, variables.y]);
    }),
  );
  await page.reload();
  return { page, thrusts };
}

test("BallWar is steered by keys and by touch, and its owner adds balls and switches", async () => {
  const [owner, guest] = await hall.players(2);
  const session = await openSession(owner);
  await guest.ok(op.Join, { id: session.id });
  // With nothing to fear in the arena, the round lasts until the owner ends it.
  const input = { seconds: 600, recipes: [{ behaviors: ["SWITCHER"], count: 1, radius: 2 }] };
  const { id } = await owner.ok(op.StartBallWar, { id: session.id, input });
  const { page, thrusts } = await openSteered(owner, `/arcade/matches/${id}`);
  await sees(section(page, "Scores"), guest.username);

  await page.keyboard.down("d");
  await page.keyboard.down("d");
  await page.keyboard.down("ArrowUp");
  await page.evaluate("dispatchEvent(new Event('blur'))");
  await page.getByLabel("Keys").selectOption("My own keys");
  await page.getByLabel("Left").and(page.locator("input")).press("h");
  await page.reload();
  await section(page, "Scores").waitFor();
  await page.keyboard.press("h");
  await expect
    .poll(() => thrusts)
    .toEqual([
      [1, 0],
      [1, -1],
      [0, 0],
      [-1, 0],
      [0, 0],
    ]);

  await button(section(page, "Switcher"), "Breathe").click();
  await button(page, "Flip the switcher").click();
  await sees(page, "Now: Curve, Breathe");
  await expectUsable(page);

  const phone = await openSteered(guest, `/arcade/matches/${id}`, DARK_PHONE);
  await section(phone.page, "Scores").waitFor();
  expect(await button(phone.page, "Drop in").count()).toBe(0);
  const { x, y } = await phone.page.getByRole("img", { name: "The arena" }).boundingBox();
  const screen = await phone.page.context().newCDPSession(phone.page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 50, y: y + 50 }] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 50, y: y + 120 }] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect
    .poll(() => phone.thrusts)
    .toEqual([
      [0, 1],
      [0, 0],
    ]);
  await expectUsable(phone.page);

  await button(section(page, "Ball recipe"), "Kill").click();
  await fill(page, { Count: "40", Radius: "40", Speed: "600" });
  await button(page, "Drop in").click();
  await button(page, "Play again").waitFor();
  await sees(section(phone.page, "Scores"), /^Out$/);
  await phone.page.getByRole("slider").fill("0");
  await sees(phone.page.getByRole("timer"), "10:00");
}, 120_000);

test("BallWar starts alone in one click, or in a session until time runs out", async () => {
  const player = await hall.player();
  const page = await open(player, "/arcade");
  await button(page, "Play alone").click();
  await sees(page, /Score .* to win/);

  await page.goto(`/arcade?session=${(await openSession(player)).id}`);
  await button(page, "Start a round").click();
  await fill(page, { Seconds: "5" });
  await button(page, "Start the round").click();
  await button(page, "Play again").waitFor();
  await expectUsable(page);
});

test("a round whose winner has deleted their account was won by a former member", async () => {
  const [ada, bob, admin] = [await hall.player(), await hall.player(), await hall.admin()];
  const session = await openSession(ada);
  await bob.ok(op.Join, session);
  const match = await ada.ok(op.StartBallWar, {
    id: session.id,
    input: { seconds: 5, recipes: [{ behaviors: ["STRAIGHT"], count: 1, radius: 6 }] },
  });
  const outcome = () => admin.ok(op.FrameAt, match);
  await expect.poll(outcome, { timeout: 60_000 }).toMatchObject({ status: "FINISHED" });
  await admin.ok(op.DeletePlayer, (await outcome()).winners[0]);
  await sees(await open(admin, `/arcade/matches/${match.id}`, PHONE), /former member won\./);
}, 120_000);
