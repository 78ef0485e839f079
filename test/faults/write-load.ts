import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import * as op from "../support/generated/operations.ts";
import { game } from "../support/hall.ts";
import { signUp, signUpMany, via } from "./community.ts";
import { INVARIANTS } from "./invariants.ts";
import { STORIES } from "./stories.ts";

export const NO_ANSWER = "no answer";
const RETRY_DELAY = 50;

class Interrupted extends Error {}

/** Three players who each play every story over and over, and remember what the server acknowledged. */
export async function prepareLoad(firstServer) {
  const admin = await signUp(firstServer);
  const players = await signUpMany(firstServer, 3);
  const gameId = (await admin.ok(op.CreateGame, game())).id;
  const promises = new Set();
  const cast = {
    admin,
    players,
    gameId,
    promise: (condition) => promises.add(condition),
    retract: (condition) => promises.delete(condition),
  };

  function start(server) {
    const answers = [];
    const completed = new Set();
    let isRunning = true;

    async function send(player, operation, variables) {
      const sentAt = performance.now();
      const reply = await via(server, player)
        .send(operation, variables)
        .catch(() => null);
      const code = reply ? (reply.errors?.[0].extensions.code ?? "OK") : NO_ANSWER;
      answers.push({ code, milliseconds: performance.now() - sentAt });
      if (code !== "OK") throw new Interrupted();
      return Object.values(reply.data)[0];
    }

    async function repeat(story, player) {
      while (isRunning) {
        try {
          await story({ ...cast, send, player });
          completed.add(`${story.name} ${player.id}`);
        } catch (error) {
          if (!(error instanceof Interrupted)) throw error;
          await sleep(RETRY_DELAY);
        }
      }
    }

    const loops = STORIES.flatMap((story) => players.map((player) => repeat(story, player)));
    onTestFinished(() => void (isRunning = false));
    return {
      answers,
      /** Waits until every player has come to the end of every story again. */
      async progress() {
        completed.clear();
        await expect.poll(() => completed.size, { timeout: 40_000 }).toBe(loops.length);
      },
      /** Gives the codes that were seen. */
      async stop() {
        isRunning = false;
        await Promise.all(loops);
        return new Set(answers.map(({ code }) => code));
      },
    };
  }

  async function expectIntact(query) {
    const conditions = [...promises];
    const [{ kept }] = await query(`SELECT ARRAY[${conditions.join(", ")}] AS kept`);
    expect
      .soft(
        conditions.filter((_, index) => !kept[index]),
        "lost writes",
      )
      .toEqual([]);
    for (const [name, rows] of Object.entries(INVARIANTS))
      expect.soft(await query(`SELECT id FROM ${rows}`), name).toEqual([]);
  }

  return { admin, start, expectIntact };
}
