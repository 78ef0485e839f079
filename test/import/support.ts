import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { unpack } from "../../src/import/packed.ts";
import { readPlays } from "../../src/import/plays/read-plays.ts";
import { readFile, type GameListOptions } from "../../src/import/reading/read-file.ts";
import * as op from "../support/generated/operations.ts";

export const samplePath = (name: string) => resolve("test/fixtures/import", name);
export const sample = (name: string) => readFileSync(samplePath(name), "utf8");
export const factsOf = (report) => report.sample.map((game) => Object.values(game).slice(0, 6));
export const namesOf = (report) => report.sample.map(({ name }) => name);

/** Returns the reply's JSON with its status, and checks that a report accounts for every row. */
export async function upload(client, body, query = "", headers = {}) {
  const response = await client.fetch(`/import?${query}`, { method: "POST", body, headers });
  const reply = await response.json();
  if (response.ok)
    expect(reply.created + reply.known + (reply.merged ?? 0) + reply.skipped + reply.problemCount).toBe(reply.rows);
  return { status: response.status, ...reply };
}

/** Runs the reader in this thread, which spares the many small cases half a second each. */
export async function read(body: string | Buffer, options: GameListOptions = {}) {
  const { report, games } = await readFile(Buffer.from(body), options);
  return { ...report, games: games.count };
}

export function workbook(sheets: Record<string, unknown[][]>) {
  const contents = Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: "dd.mm.yyyy" }));
  return writeExcelFile(contents).toBuffer();
}

/** Returns a small workbook whose sheet has been changed by hand. */
export async function withSheetXml(change: (xml: string) => string) {
  const files = unzipSync(await workbook({ Shelf: [["Name"], ["Go"]] }));
  const path = "xl/worksheets/sheet1.xml";
  return Buffer.from(zipSync({ ...files, [path]: strToU8(change(Buffer.from(files[path]).toString())) }, { level: 1 }));
}

/** Reads plays in this thread, as a member called Wren. Each result is written as its name, score, place and a star for a win. */
export async function readLog(body: string | Buffer, options = {}) {
  const owner = { id: 1, names: ["Wren", "wren7"], timeZone: "UTC", now: new Date("2027-03-01T12:00:00Z") };
  const { plays: packed, report } = await readPlays(Buffer.from(body), { ...options, owner });
  const plays = [];
  for await (const batch of unpack(packed)) plays.push(...batch);
  const shown = ({ playerId, name, score, place, team, isWinner }) =>
    [playerId ? "ME" : name, score, place && `#${place}`, team && `[${team}]`, isWinner ? "*" : null]
      .filter((part) => part !== null)
      .join(" ");
  const lines = plays.map(
    ({ playedAt, gameName, results }) =>
      `${playedAt.toISOString().slice(0, 16)} ${gameName}: ${results.map(shown).join(", ")}`,
  );
  return { ...report, plays, lines };
}

/** Gives each play of a member's in the order of its time, as `viewer` sees it. */
export async function playsOf(player, viewer = player) {
  return (await viewer.ok(op.Plays, { filter: { loggedById: player.id } })).nodes.reverse();
}
