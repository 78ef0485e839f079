import { expect, test } from "vitest";
import { builtInGameId } from "../support/arcade.ts";
import { button, expectUsable, fill, link, PHONE, row, section, sees, SLOW, useBrowser } from "../support/browser.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, postQuest, useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();

const newestMatch = () => hall.db.match.findFirstOrThrow({ orderBy: { id: "desc" } });

test("seated players are called to a round wherever they are, and the next one keeps its settings", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const session = await openSession(ada, { title: "Arena night" });
  for (const player of [bob, cy]) await player.ok(op.Join, session);
  const owner = await open(ada, `/arcade?session=${session.id}`, SLOW);
  const waiting = await open(bob, `/arcade?session=${session.id}`, SLOW);
  const elsewhere = await open(cy, `/sessions/${session.id}`, { ...SLOW, ...PHONE });
  await sees(waiting, "you are then taken to it");

  await button(owner, "Start a round").click();
  await fill(owner, { Seconds: "5", "Balls each": "2" });
  await button(owner, "Replace the usual balls").click();
  await fill(owner, { Count: "3" });
  await button(owner, "Start the round").click();
  for (const page of [owner, waiting]) await sees(page, /Starting in \d/);
  await sees(elsewhere, "You are in a round of BallWar in “Arena night”.");
  await sees(section(elsewhere, "Matches"), "Running");
  await expectUsable(elsewhere);
  const first = await newestMatch();
  expect(first.options).toMatchObject({ seconds: 5, ballsPerPlayer: 2, recipes: [{ count: 3 }] });

  await button(owner, "Play again").click({ timeout: 40_000 });
  await expect.poll(async () => (await newestMatch()).id).not.toBe(first.id);
  const second = await newestMatch();
  expect(second.options).toEqual(first.options);
  await waiting.waitForURL(`/arcade/matches/${second.id}`);
  await expect
    .poll(() => section(elsewhere, "Matches").locator(".badge").allTextContents())
    .toEqual(["Running", expect.not.stringMatching("Running")]);
  await link(elsewhere, "Go to the round").tap();
  await elsewhere.getByRole("img", { name: "The arena" }).waitFor();
  await ada.ok(op.AbandonMatch, { id: String(second.id) });
});

test("the call to a round can be answered above an open dialog", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openSession(ada);
  await bob.ok(op.Join, session);
  const page = await open(bob, "/quests", { ...SLOW, ...PHONE });
  await button(page, "Post a quest").tap();
  const round = await ada.ok(op.StartBallWar, { ...session, input: { countdownSeconds: 30 } });
  await expect.poll(() => page.title()).toBe("Your round of BallWar is on");
  await link(page, "Go to the round").tap();
  await sees(page, "Starting in");
  await ada.ok(op.AbandonMatch, round);
});

test("a round alone leaves no session, steers with the keys just chosen, and says why it was lost", async () => {
  const player = await hall.player();
  const page = await open(player, "/arcade", SLOW);
  const thrusts = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => thrusts.push(JSON.parse(String(payload)).payload?.variables?.x)),
  );
  await page.reload();
  await button(page, "Set up").click();
  await fill(page, { Seconds: "5" });
  await button(page, "Start the round").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByLabel("Keys").focus();
  await page.getByLabel("Keys").selectOption("I J K L");
  for (const key of ["w", "l"]) await page.keyboard.press(key);
  await expect.poll(() => thrusts).toContain(1);
  expect(await page.getByLabel("Keys").inputValue()).toBe("I J K L");
  await sees(page, /Time ran out when you had \d+ points?, and \d+ were needed|Your last ball was eaten/);
  await expectUsable(page);
  expect(await hall.db.session.count({ where: { ownerId: Number(player.id) } })).toBe(0);
});

test("a match that cannot settle the held quest says so, and a tall maze fits on a phone with its arrows", async () => {
  const [author, player] = await hall.players(2);
  const gameId = await builtInGameId(player, "MAZE");
  await player.ok(op.Take, await postQuest(author, { name: "Three floors", proof: "MATCH_WIN", gameId }));
  const source = ["1 40 5", "#####", "#@  #", ...Array(36).fill("#   #"), "#  %#", "#####"].join("\n");
  const upload = await author.ok(
    `mutation { createScenario(engine: MAZE, name: "Shaft", source: ${JSON.stringify(source)}) { id } }`,
  );
  const page = await open(player, "/arcade", { ...SLOW, ...PHONE });
  await sees(section(page, "BallWar"), "which needs a win in Guildhall Maze");
  await sees(row(page, "Shaft"), "cannot count for your quest “Three floors”, which needs the built-in maze");
  expect(await section(page, "The maze").getByText("your quest").count()).toBe(0);

  await button(row(page, "Shaft"), "Play").tap();
  await sees(page, "Turn 0");
  await expect
    .poll(async () => {
      const [board, wait] = [
        await page.getByRole("img", { name: "The maze" }).boundingBox(),
        await button(page, "Wait").boundingBox(),
      ];
      return board.y >= 0 && wait.y + wait.height <= PHONE.viewport.height;
    })
    .toBe(true);

  await author.ok(`mutation { deleteScenario(id: ${upload.id}) }`);
  await player.ok(op.AbandonMatch, { id: String((await newestMatch()).id) });
  await sees(page, "Its maze has been deleted.");
  expect(await button(page, "Play again").count()).toBe(0);
});
