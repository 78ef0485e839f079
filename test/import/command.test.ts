import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { MAX_FILE_BYTES } from "../../src/domain/import/limits.ts";
import { createDatabase, postgresUrl } from "../support/databases.ts";
import { startHall } from "../support/hall.ts";
import { guildhall } from "../support/process.ts";
import { samplePath } from "./support.ts";

function writeScratch(name: string, text: string) {
  const file = join(inject("workspace").directory, name);
  writeFileSync(file, text);
  return file;
}

test("previews, imports and then knows a mapped file", async () => {
  const env = await createDatabase(inject("workspace"));
  const file = writeScratch("spiele.csv", "Spiel;Jahr\nMühle;1990\nDame;alt\n");
  const run = (...more) => guildhall(["import", file, "--map", "name=Spiel", "--map", "year=Jahr", ...more], env);
  expect((await run("--dry-run")).output).toMatch(/"name":"Mühle".*nothing was stored/s);
  expect(await run()).toEqual({ code: 0, output: expect.stringMatching(/Line 3: year.*\n1 created, 0 already known/) });
  expect((await run()).output).toContain("0 created, 1 already known, 1 skipped.");
});

test("names a missing file, and refuses one that is too large", async () => {
  const file = writeScratch("huge.csv", "name\n");
  truncateSync(file, MAX_FILE_BYTES + 1);
  expect(await guildhall(["import", file])).toEqual({ code: 1, output: expect.stringContaining("67108864 bytes") });
  expect(await guildhall(["import", "lost.csv"])).toEqual({ code: 1, output: expect.stringMatching(/^lost.csv can/) });
});

test.skipIf(postgresUrl)("points to the route while a server holds the directory", async () => {
  const { env } = await startHall();
  const result = await guildhall(["import", samplePath("plain.csv")], env);
  expect(result).toEqual({ code: 1, output: expect.stringContaining("POST /import") });
});
